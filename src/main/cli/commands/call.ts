import { outcomeText } from '../../../shared/contracts/contract.ts';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import { truncate } from '../../../shared/format-text.ts';
import { isObject } from '../../../shared/objects.ts';
import { findContract, publicContracts } from '../../../shared/operations/index.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { createCore } from '../../core/index.ts';
import { createAppClient, type LoadBridge } from '../client/app.ts';
import { CLI_CALLER } from '../client/core.ts';
import { EXIT, type ExitCode, waitForStopSignal } from '../terminal/exit.ts';
import { columns } from '../terminal/text.ts';

const RUN_STARTING_TOOLS = ['run_workflow', 'delegate_action'];
const MAX_SUMMARY_LENGTH = 70;

function parseArguments(json: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new TarmacError('invalid_input', `The arguments are not valid JSON: ${messageOf(error)}`);
  }
  if (isObject(value)) return value;
  throw new TarmacError('invalid_input', `The arguments must be a JSON object, such as '{"query": "tax"}'`);
}

function listTools(): ExitCode {
  console.log(
    columns(publicContracts.map(({ name, summary }) => [name, truncate(summary, MAX_SUMMARY_LENGTH)]).sort()),
  );
  return EXIT.done;
}

export async function call(
  tool: string | undefined,
  json: string | undefined,
  loadBridge: LoadBridge,
): Promise<ExitCode> {
  if (tool === undefined) return listTools();
  if (!findContract(tool)) console.error('`tarmac call` alone lists the tools.');
  const input = parseArguments(json ?? '{}');
  const core = createCore();
  // Such an operation leaves some of its checks to its command.
  const refusal =
    findContract(tool)?.access === 'terminal' ? `${tool} is part of another command, and no tool` : undefined;

  const inApp = !refusal && (await createAppClient(core.home, 'tarmac call', loadBridge).forward(tool, input));
  if (inApp) {
    console.log(inApp.text);
    return inApp.failed ? EXIT.failed : EXIT.done;
  }

  const outcome = await core.invoke(tool, input, { caller: CLI_CALLER, refusal });
  console.log(outcomeText(findContract(tool), outcome));
  // With no app to execute it, a run that this call started needs this process.
  const runId = outcome.ok && RUN_STARTING_TOOLS.includes(tool) ? (outcome.value as RunView).runId : undefined;
  // Another process that serves the queue may be the one to start it.
  const stopped = async () => runId && core.call('follow_run', { run_id: runId, wait_if_away: true }, CLI_CALLER);
  await Promise.race([core.idle().then(stopped), waitForStopSignal()]);
  await core.close();
  if (outcome.ok) return EXIT.done;
  return outcome.error.code === 'person_only' ? EXIT.refused : EXIT.failed;
}
