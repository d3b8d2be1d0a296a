// The program that runs the docs tools for the app. It ends when the app lets go of it.
import type { Outcome } from '../../../shared/contracts/contract.ts';
import { openHome } from '../../platform/system/home.ts';
import { toFailure } from '../../registry/index.ts';
import { docsOperations } from '../index.ts';
import type { ToolReply, ToolRequest } from './messages.ts';

async function run({ name, input, caller, env, now }: ToolRequest): Promise<Outcome> {
  try {
    const operations = docsOperations({ home: openHome(env), clock: { now: () => now } });
    return { ok: true, value: await operations.find(({ contract }) => contract.name === name)?.run(input, { caller }) };
  } catch (error) {
    return { ok: false, error: toFailure(error) };
  }
}

process.on('message', async (request: ToolRequest) => {
  process.send?.({ id: request.id, outcome: await run(request) } satisfies ToolReply);
});
process.on('disconnect', () => process.exit());
