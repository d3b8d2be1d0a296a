import { GitCompare } from 'lucide-react';
import { useState } from 'react';
import type { RunView } from '../../../shared/run/view.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Toggles } from '../../ui/controls/Toggles.tsx';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { useLastDefined } from '../../ui/hooks/use-last-defined.ts';
import { Diff } from '../diff/Diff.tsx';
import { getRunRevision } from '../run-status/progress.ts';

export function RunChanges({ run }: { run: RunView }) {
  const [since, setSince] = useState<'start' | 'base'>('start');
  const source = { run_id: run.runId, since };
  const answer = useOperation('get_run_changes', source, { revision: getRunRevision(run) });
  const changes = useLastDefined(answer.data)?.changes;
  if (changes === undefined || answer.error) return <LoadingOrError {...answer} />;
  if (!changes)
    return <Empty icon={GitCompare} text="The run works outside a git repository. What it made is under Files." />;
  const choices = { start: 'This run', base: `All that ${run.base} lacks` };
  return (
    <div className="runs-changes">
      {run.base && !run.landed && (
        <Toggles label="Which changes" choices={choices} chosen={since} onChoose={setSince} chips />
      )}
      <Diff changes={changes} source={source} />
    </div>
  );
}
