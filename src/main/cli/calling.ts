// How a command reaches the operations: in its own process, or through the app.
import path from 'node:path';
import { messageOf } from '../../shared/errors.ts';
import type { InputOf, OperationName, OutputOf } from '../../shared/operations/index.ts';
import { type Core, createCore } from '../core/index.ts';
import { expandTilde } from '../platform/system/home.ts';
import { EXIT, type ExitCode, LostSight } from './exit.ts';
import { printable } from './text.ts';

export const PERSON = { door: 'cli' } as const;

/** A shell leaves a `~` alone in quotes and after `=`. */
export const typedPath = ({ home }: Core, typed = '.'): string => path.resolve(expandTilde(typed, home.user));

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

/** The app's answer, or undefined if the call is this process's to make. */
export async function throughApp({ home }: Core, command: string, name: string, input: Record<string, unknown>) {
  const bridge = (await import('../mcp/bridge.ts')).createBridge(home);
  const answer = await bridge.forward(name, input, { caller: { ...PERSON, name: command } }).catch((error) => {
    throw new LostSight(messageOf(error));
  });
  await bridge.close();
  const [part] = answer?.content ?? [];
  return part?.type === 'text' ? { text: part.text, failed: Boolean(answer?.isError) } : undefined;
}

/** `throughApp` for a tool that returns JSON. It throws a refusal. */
export async function askApp<Name extends OperationName>(
  core: Core,
  command: string,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name> | undefined> {
  const answer = await throughApp(core, command, name, input);
  if (!answer) return undefined;
  const value = JSON.parse(answer.text);
  if (answer.failed) throw new Error(value.error);
  return value;
}
