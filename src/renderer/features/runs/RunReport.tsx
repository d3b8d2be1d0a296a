import { FileText } from 'lucide-react';
import type { RunView } from '../../../shared/run/view.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { CopyButton } from '../../ui/controls/CopyButton.tsx';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { stripTitle } from '../../ui/text/SafeMarkdown.tsx';
import { BriefBody } from '../briefs/BriefBody.tsx';
import { FileButton } from '../files/FileButtons.tsx';
import { getRunRevision, isLive } from '../run-status/progress.ts';

const FRONT_MATTER = /^---\r?\n.*?\n---\r?\n/s;

export function RunReport({ run }: { run: RunView }) {
  // A report is slow to write, and changes only with its run.
  const options = { ignoreChanges: true, revision: `${getRunRevision(run)} ${run.report}`, skip: isLive(run) };
  const answer = useOperation('get_brief', { kind: 'run', run_id: run.runId }, options);
  if (isLive(run)) return <Empty icon={FileText} text="The report is written when the run ends." />;
  if (!answer.data) return <LoadingOrError {...answer} />;
  const markdown = answer.data.markdown.replace(FRONT_MATTER, '');
  return (
    <>
      <BriefBody text={stripTitle(markdown)} report={{ project: run.origin.action?.project?.filename }} />
      <div className="buttons">
        {run.report && <FileButton path={run.report} bindsKey />}
        <CopyButton label="Copy Markdown" text={markdown} />
      </div>
    </>
  );
}
