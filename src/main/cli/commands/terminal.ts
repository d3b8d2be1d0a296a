// What the commands of the daily round share.
import { styleText } from 'node:util';
import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf, OperationName, OutputOf } from '../../../shared/operations/index.ts';
import { type Core, createCore } from '../../core.ts';
import { EXIT, type ExitCode } from '../exit.ts';
import { printable } from '../workflow/session.ts';

export const PERSON = { door: 'cli' } as const;

/** Text from the vault or from a run, safe to print, and in a style where the terminal has styles. */
export const styled = (style: Parameters<typeof styleText>[0], text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, printable(text)) : printable(text);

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
  const bridge = (await import('../../mcp/bridge.ts')).createBridge(home);
  const answer = await bridge.forward(name, input, { caller: { ...PERSON, name: command } });
  await bridge.close();
  const [part] = answer?.content ?? [];
  if (part?.type !== 'text') return undefined;
  const value = JSON.parse(part.text);
  if (answer?.isError) throw new TarmacError('unavailable', value.error);
  return value;
}
