import { Hand } from 'lucide-react';
import { links, partsOf } from '../../shared/links.ts';
import type { WaitingApproval } from '../../shared/operations/runs.ts';
import { useQuery } from '../api/queries.ts';
import { Facts } from '../ui/Facts.tsx';
import { Markdown } from '../ui/Markdown.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Column } from '../ui/Screen.tsx';
import { useLast } from '../ui/use-last.ts';
import { Decision } from './Decision.tsx';
import { Evidence } from './Evidence.tsx';
import './approvals.css';

function Question({ approval, gone }: { approval: WaitingApproval; gone: boolean }) {
  const { runId, nodeId, request, kind, message } = approval;
  const answer = useQuery('get_evidence', { run_id: runId, node_id: nodeId }, { revision: request });
  const evidence = answer.data;
  return (
    <div className="approval">
      <Column link={links.approval(approval)}>
        <div>
          <h2 className="page-title">{approval.title}</h2>
          <Facts
            facts={{
              Project: approval.project,
              Run: (
                <a className="link" href={links.run(runId)}>
                  {approval.workflow}
                </a>
              ),
              'Approving starts': kind === 'gate' && evidence?.next.join(', '),
            }}
          />
        </div>
        <div className="approval-question">
          <Hand className="tone-attention" />
          {kind === 'gate' ? (
            <Markdown text={message} />
          ) : (
            // Not Markdown, which could hide a part of the command.
            <p className="approval-request">{message}</p>
          )}
        </div>
        {evidence ? <Evidence {...evidence} /> : <Unanswered {...answer} />}
      </Column>
      {evidence && <Decision approval={approval} gone={gone} />}
    </div>
  );
}

/** `waiting` is undefined once the approval at `link` has been answered or replaced. */
export function ApprovalDetail({ link, waiting }: { link: string; waiting?: WaitingApproval }) {
  const approval = useLast(waiting);
  if (approval) return <Question approval={approval} gone={!waiting} />;
  return (
    <Empty icon={Hand} text="This approval no longer waits. It was answered, or replaced by a newer one.">
      <a className="button" href={links.run(partsOf(link)[1] ?? '')}>
        View run
      </a>
    </Empty>
  );
}
