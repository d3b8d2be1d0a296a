import fs from 'node:fs';
import { finished, PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '../core/index.ts';
import { toFailure } from '../registry/index.ts';
import { createBridge } from './bridge.ts';
import { type CallTool, serveMcp, type ToolFilter, toToolResult } from './server.ts';

/** If a run started this server for its agent, this file tells the run that the agent has connected. */
function touchContactFile(file: string | undefined): void {
  try {
    if (file) fs.appendFileSync(file, '');
  } catch {
    // The marker is only a diagnostic, and the tools work without it.
  }
}

/** Serves MCP on stdin and stdout until stdin ends. Stdout carries the protocol and nothing else. */
export async function serveOnStdio(core: Core, filter: ToolFilter): Promise<void> {
  const bridge = createBridge(core.home, filter.readOnly);
  const inFlight = new Set<Promise<unknown>>();

  const callLocally: CallTool = async (name, input, call) => {
    const printableName = JSON.stringify(name.slice(0, 100)).slice(1, -1);
    process.stderr.write(`Tool called: ${printableName}\n`);
    const outcome = await core.invoke(name, input, call);
    if (!outcome.ok) process.stderr.write(`${printableName}_error: ${outcome.error.code}\n`);
    return toToolResult(name, outcome);
  };

  const callTool: CallTool = (name, input, call) => {
    const answer = call.refusal
      ? callLocally(name, input, call)
      : bridge.forward(name, input, call).then(
          (forwarded) => forwarded ?? callLocally(name, input, call),
          (error) => toToolResult(name, { ok: false, error: toFailure(error) }),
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
  process.stdin.once('data', () => touchContactFile(core.home.env.TARMAC_CONTACT_FILE));

  await serveMcp({ input, output: process.stdout, filter, callTool, onInitialized: bridge.preconnect });
  await bridge.close();
}
