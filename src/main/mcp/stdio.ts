import fs from 'node:fs';
import { finished, PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '../core/index.ts';
import { toFailure } from '../registry/index.ts';
import { createBridge } from './bridge.ts';
import { type CallTool, serveMcp, type ToolFilter, toolResult } from './server.ts';

/** Tells the run that this server was started for that its agent has reached it. */
function noteContact(file: string | undefined): void {
  try {
    if (file) fs.appendFileSync(file, '');
  } catch {
    // The tools work all the same.
  }
}

/** Serves MCP on stdin and stdout until stdin ends. Stdout carries the protocol and nothing else. */
export async function serveOnStdio(core: Core, filter: ToolFilter): Promise<void> {
  const bridge = createBridge(core.home, filter.readOnly);
  const inFlight = new Set<Promise<unknown>>();

  const callAlone: CallTool = async (name, input, call) => {
    const shown = JSON.stringify(name.slice(0, 100)).slice(1, -1);
    process.stderr.write(`Tool called: ${shown}\n`);
    const outcome = await core.invoke(name, input, call);
    if (!outcome.ok) process.stderr.write(`${shown}_error: ${outcome.error.code}\n`);
    return toolResult(name, outcome);
  };

  const callTool: CallTool = (name, input, call) => {
    const answer = call.refusal
      ? callAlone(name, input, call)
      : bridge.forward(name, input, call).then(
          (forwarded) => forwarded ?? callAlone(name, input, call),
          (error) => toolResult(name, { ok: false, error: toFailure(error) }),
        );
    inFlight.add(answer);
    return answer.finally(() => inFlight.delete(answer));
  };

  // A script may write its requests and close stdin at once. It still gets its answers.
  const input = new PassThrough();
  finished(process.stdin, { writable: false }, async () => {
    await nextTurn();
    await Promise.allSettled(inFlight);
    await nextTurn();
    input.destroy();
  });
  process.stdin.pipe(input, { end: false });
  process.stdin.once('data', () => noteContact(core.home.env.TARMAC_CONTACT_FILE));

  await serveMcp({ input, output: process.stdout, filter, callTool, onGreeted: bridge.greet });
  await bridge.close();
}
