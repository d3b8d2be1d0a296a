import { type Contract, isOpenToAgents, outcomeText } from '../../shared/contracts/contract.ts';
import { TarmacError } from '../../shared/errors.ts';
import type { Invoke } from '../registry/index.ts';
import type { ToolPort } from '../workflows/index.ts';

/** A `tool:` node calls as an MCP client would, so what is for a person only stays closed to it. */
export function createToolPort(
  invoke: Invoke,
  findContract: (name: string) => Promise<Contract | undefined>,
): ToolPort {
  return {
    async findRefusal(name) {
      const contract = await findContract(name);
      if (contract?.access === 'person') return `only a person may use ${name}`;
      return contract && isOpenToAgents(contract) ? undefined : `there is no tool '${name}'`;
    },
    async call(name, args, runId, signal) {
      const outcome = await invoke(name, args, { caller: { door: 'mcp', name: `run ${runId}` }, signal });
      if (!outcome.ok) throw new TarmacError(outcome.error.code, `${name} failed: ${outcome.error.message}`);

      return outcomeText(await findContract(name), outcome);
    },
  };
}
