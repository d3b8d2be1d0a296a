import { FileText } from 'lucide-react';
import type { RunView } from '../../shared/run/view.ts';
import { useQuery } from '../api/queries.ts';
import { BriefBody } from '../briefs/BriefBody.tsx';
import { CopyButton, FileButton } from '../ui/CopyButton.tsx';
import { withoutTitle } from '../ui/Markdown.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { isLive, standingOf } from './progress.ts';

const FRONT_MATTER = /^---\r?\n.*?\n---\r?\n/s;

export function RunReport({ run }: { run: RunView }) {
  const options = { on: [], revision: `${standingOf(run)} ${run.report}`, skip: isLive(run) };
  const answer = useQuery('get_brief', { kind: 'run', run_id: run.runId }, options);
  if (isLive(run)) return <Empty icon={FileText} text="The report is written when the run ends." />;
  if (!answer.data) return <Unanswered {...answer} />;
  const markdown = answer.data.markdown.replace(FRONT_MATTER, '');
  return (
    <>
      <BriefBody text={withoutTitle(markdown)} report={{ project: run.origin.action?.project?.filename }} />
      <div className="buttons">
        {run.report && <FileButton path={run.report} keyed />}
        <CopyButton label="Copy Markdown" text={markdown} />
      </div>
    </>
  );
}
