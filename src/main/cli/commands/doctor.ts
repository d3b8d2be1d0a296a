import { pluralize } from '../../../shared/format-text.ts';
import { createCore } from '../../core/index.ts';
import { createAppClient, type LoadBridge } from '../client/app.ts';
import { CLI_CALLER } from '../client/core.ts';
import { EXIT, type ExitCode } from '../terminal/exit.ts';
import { printable, styled } from '../terminal/text.ts';

const MARKS = { ok: ['green', '✓'], warning: ['yellow', '!'], problem: ['red', '✗'] } as const;

interface DoctorOptions {
  setStoreAside?: boolean;
  dismissMissingStore?: boolean;
}

export async function doctor(
  { setStoreAside, dismissMissingStore }: DoctorOptions,
  loadBridge: LoadBridge,
): Promise<ExitCode> {
  const core = createCore();
  if (setStoreAside) {
    const { keptAs } = await core.call('set_store_aside', {}, CLI_CALLER);
    console.log(printable(`What was damaged is kept as ${keptAs}\n`));
  }
  if (dismissMissingStore) await core.call('dismiss_missing_store', {}, CLI_CALLER);
  const input = { read_all_runs: true };
  const inApp = await createAppClient(core.home, 'tarmac doctor', loadBridge).call('check_setup', input);
  const { checks } = inApp ?? (await core.call('check_setup', input, CLI_CALLER));
  await core.close();

  console.log(
    inApp ? 'The app is up, and this is what it sees.\n' : 'No app answers, so this is what this shell sees.\n',
  );
  const width = Math.max(...checks.map(({ name }) => name.length));
  const margin = `\n${' '.repeat(width + 4)}`;
  for (const { name, state, found, fix } of checks) {
    const [colour, mark] = MARKS[state];
    const words = printable([found, ...(fix ? [`→ ${fix}`] : [])].join('\n'));
    console.log(`${styled(colour, mark)} ${name.padEnd(width)}  ${words.replaceAll('\n', margin)}`);
  }
  const problems = checks.filter(({ state }) => state === 'problem').length;
  console.log(problems > 0 ? `\n${pluralize(problems, 'problem')} to fix.` : '\nTarmac is ready.');
  return problems > 0 ? EXIT.failed : EXIT.done;
}
