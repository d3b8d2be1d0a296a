import { CircleCheck } from 'lucide-react';
import { links } from '../../shared/links.ts';
import { useQuery } from '../api/queries.ts';
import { dayInWords, useToday } from '../ui/dates.ts';
import { Group, List } from '../ui/List.tsx';

function ReportLink({ runId }: { runId: string }) {
  const report = useQuery('get_run', { run_id: runId }).data?.report;
  if (!report) return null;
  return (
    <a className="status link" href={links.brief(report)}>
      Report
    </a>
  );
}

export function DoneActions({ filename }: { filename: string }) {
  const done = useQuery('list_completed_actions', { filter_project: filename }).data?.actions ?? [];
  const today = useToday();
  if (done.length === 0) return null;
  return (
    <Group title="Done">
      <List items={done} first={5}>
        {({ id, text, run, completed }) => (
          <li key={id} className="row">
            <CircleCheck className="tone-success" />
            <span className="clipped tone-muted">{text}</span>
            <span className="row-end">
              {run && <ReportLink runId={run} />}
              {completed && <span className="meta">{dayInWords(completed, today)}</span>}
            </span>
          </li>
        )}
      </List>
    </Group>
  );
}
