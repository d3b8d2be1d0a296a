// The tool process, which runs the docs tools for the app. It ends when the app disconnects.
import type { Outcome } from '../../../shared/contracts/contract.ts';
import { openHome } from '../../platform/system/home.ts';
import { toFailure } from '../../registry/index.ts';
import { DOCS_TOOLS } from '../tools/index.ts';
import type { ToolReply, ToolRequest } from './messages.ts';

async function run({ name, input, env, now }: ToolRequest): Promise<Outcome> {
  try {
    const dependencies = { home: openHome(env), clock: { now: () => now } };
    return { ok: true, value: await DOCS_TOOLS[name].run(input, dependencies) };
  } catch (error) {
    return { ok: false, error: toFailure(error) };
  }
}

process.on('message', async (request: ToolRequest) => {
  process.send?.({ id: request.id, outcome: await run(request) } satisfies ToolReply);
});
process.on('disconnect', () => process.exit());
