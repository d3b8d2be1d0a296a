// `tarmac today` and `tarmac brief`.

import { dailyOutline } from '../../../shared/briefs/daily.ts';
import { type OutlineSection, selectShown } from '../../../shared/briefs/outline.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { BriefKind } from '../../../shared/operations/briefs.ts';
import { stopSlicing } from '../../platform/async/slices.ts';
import { CLI_CALLER, resolveRunId, withCore } from '../client/core.ts';
import { printable, styled } from '../terminal/text.ts';

const NEEDS_YOU = 'Needs you';

function formatSection(section: OutlineSection): string[] {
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
    console.log([`${styled('bold', title)}\n${summary}`, ...sections.flatMap(formatSection)].join('\n\n'));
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
        ? { kind, run_id: await resolveRunId(core, subject) }
        : { kind, project: subject.replace(/^\+/, '') };
    if (save || overwrite) {
      const { path } = await core.call('save_brief', { ...request, overwrite }, CLI_CALLER);
      return console.log(`Saved ${path}`);
    }
    const { markdown } = await core.call('get_brief', request, CLI_CALLER);
    process.stdout.write(printable(markdown).replace(/^#{1,2} .*/gm, (heading) => styled('bold', heading)));
  });
