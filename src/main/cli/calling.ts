// How a command reaches the operations: in its own process, or through the app.
import path from 'node:path';
import { messageOf } from '../../shared/errors.ts';
import type { InputOf, OperationName, OutputOf } from '../../shared/operations/index.ts';
import { type Core, createCore } from '../core/index.ts';
import { isAppListening } from '../mcp/socket-address.ts';
import { expandTilde } from '../platform/system/home.ts';
import { EXIT, type ExitCode, FailedAfterStartError } from './exit.ts';
import { printable } from './text.ts';

export const CLI_CALLER = { door: 'cli' } as const;

/** The bridge brings in the MCP SDK, which is slow to load, and is of use only while an app is running. */
const loadBridge = () => import('../mcp/bridge.ts');

/** A shell leaves a `~` alone in quotes and after `=`. */
export const resolvePathArgument = ({ home }: Core, argument = '.'): string =>
  path.resolve(expandTilde(argument, home.user));

export async function withCore(work: (core: Core) => Promise<unknown>): Promise<ExitCode> {
  const core = createCore();
  try {
    await work(core);
    for (const { message } of await core.configProblems()) console.error(printable(`Warning: ${message}`));
    return EXIT.done;
  } finally {
    await core.close();
  }
}

/** Sends a call to the running app. Resolves to undefined if this process must make the call itself. */
export async function forwardToApp({ home }: Core, command: string, name: string, input: Record<string, unknown>) {
  // If the socket's address is unusable, the bridge decides whether that matters for this call.
  if (!(await isAppListening(home).catch(() => true))) return undefined;
  const bridge = (await loadBridge()).createBridge(home);
  const answer = await bridge.forward(name, input, { caller: { ...CLI_CALLER, name: command } }).catch((error) => {
    throw new FailedAfterStartError(messageOf(error));
  });
  await bridge.close();
  const [part] = answer?.content ?? [];
  return part?.type === 'text' ? { text: part.text, failed: Boolean(answer?.isError) } : undefined;
}

/** Like `forwardToApp`, but parses the JSON result and throws if the call failed. */
export async function callAppTool<Name extends OperationName>(
  core: Core,
  command: string,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name> | undefined> {
  const answer = await forwardToApp(core, command, name, input);
  if (!answer) return undefined;
  const value = JSON.parse(answer.text);
  if (answer.failed) throw new Error(value.error);
  return value;
}
