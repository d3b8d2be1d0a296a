// `tarmac today` and `tarmac brief`.
import { TarmacError } from '../../../shared/errors.ts';
import type { BriefKind } from '../../../shared/operations/briefs.ts';
import { dailyOutline, type OutlineSection, selectShown } from '../../briefs/index.ts';
import { stopSlicing } from '../../platform/async/slices.ts';
import { CLI_CALLER, withCore } from '../calling.ts';
import { printable, styled } from '../text.ts';
import { runNamed } from '../workflow/run-named.ts';

const NEEDS_YOU = 'Needs you';

function sectionText(section: OutlineSection): string[] {
  const { shown, rest } = selectShown(section);
  const isForYou = section.heading === NEEDS_YOU;
  const lines = shown.flatMap(({ text, details, runId }) => [
    `${printable(text)}${details && `  ${styled('dim', details)}`}`,
    ...(isForYou ? [`  tarmac workflow status ${runId}`] : []),
  ]);
  if (rest) lines.push(styled('dim', rest));
  const heading = styled(isForYou ? ['bold', 'yellow'] : 'bold', section.heading);
  return lines.length > 0 ? [[heading, ...lines].join('\n  ')] : [];
}

export const today = () =>
  withCore(async (core) => {
    stopSlicing();
    const { title, summary, sections } = dailyOutline(await core.call('get_today', {}, CLI_CALLER));
    console.log([`${styled('bold', title)}\n${summary}`, ...sections.flatMap(sectionText)].join('\n\n'));
  });

interface BriefOptions {
  save?: boolean;
  overwrite?: boolean;
}

export const brief = (kind: BriefKind, words: string[], { save, overwrite }: BriefOptions) =>
  withCore(async (core) => {
    const subject = words.join(' ');
    if (subject && (kind === 'daily' || kind === 'weekly'))
      throw new TarmacError('invalid_input', `A ${kind} brief takes no project or run`);
    if (!subject && kind === 'project') throw new TarmacError('invalid_input', 'Name it: tarmac brief project TITLE');
    if (!subject && kind === 'run') throw new TarmacError('invalid_input', 'Name it: tarmac brief run RUN');
    const request =
      kind === 'run'
        ? { kind, run_id: await runNamed(await core.runs(), subject) }
        : { kind, project: subject.replace(/^\+/, '') };
    if (save || overwrite) {
      const { path } = await core.call('save_brief', { ...request, overwrite }, CLI_CALLER);
      return console.log(`Saved ${path}`);
    }
    const { markdown } = await core.call('get_brief', request, CLI_CALLER);
    process.stdout.write(printable(markdown).replace(/^#{1,2} .*/gm, (heading) => styled('bold', heading)));
  });
