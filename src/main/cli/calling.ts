// How a command reaches the operations: in its own process, or through the app.
import path from 'node:path';
import { TarmacError } from '../../shared/errors.ts';
import type { InputOf, OperationName, OutputOf } from '../../shared/operations/index.ts';
import { type Core, createCore } from '../core.ts';
import { expandTilde } from '../platform/home.ts';
import { EXIT, type ExitCode } from './exit.ts';

export const PERSON = { door: 'cli' } as const;

/** A shell leaves a `~` alone in quotes and after `=`. */
export const typedPath = ({ home }: Core, typed = '.'): string => path.resolve(expandTilde(typed, home.user));

export async function withCore(work: (core: Core) => Promise<unknown>): Promise<ExitCode> {
  const core = createCore();
  try {
    await work(core);
    return EXIT.done;
  } finally {
    await core.close();
  }
}

/** The app's answer to a tool that returns JSON, or undefined if the call is this process's to make. */
export async function askApp<Name extends OperationName>(
  { home }: Core,
  command: string,
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name> | undefined> {
  const bridge = (await import('../mcp/bridge.ts')).createBridge(home);
  const answer = await bridge.forward(name, input, { caller: { ...PERSON, name: command } });
  await bridge.close();
  const [part] = answer?.content ?? [];
  if (part?.type !== 'text') return undefined;
  const value = JSON.parse(part.text);
  if (answer?.isError) throw new TarmacError('unavailable', value.error);
  return value;
}
