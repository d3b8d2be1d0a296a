import { GitCompare } from 'lucide-react';
import { useState } from 'react';
import type { RunView } from '../../shared/run/view.ts';
import { useQuery } from '../api/queries.ts';
import { Diff } from '../approvals/diff/Diff.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Toggles } from '../ui/Toggles.tsx';
import { useLast } from '../ui/use-last.ts';
import { standingOf } from './progress.ts';

export function RunChanges({ run }: { run: RunView }) {
  const [since, setSince] = useState<'start' | 'base'>('start');
  const source = { run_id: run.runId, since };
  const answer = useQuery('get_run_changes', source, { on: [], revision: standingOf(run) });
  const changes = useLast(answer.data)?.changes;
  if (changes === undefined || answer.error) return <Unanswered {...answer} />;
  if (!changes)
    return <Empty icon={GitCompare} text="The run works outside a git repository. What it made is under Files." />;
  const choices = { start: 'This run', base: `All that ${run.base} lacks` };
  return (
    <div className="run-changes">
      {run.base && !run.landed && (
        <Toggles label="Which changes" choices={choices} chosen={since} onChoose={setSince} chips />
      )}
      <Diff changes={changes} source={source} />
    </div>
  );
}
