import { Hand } from 'lucide-react';
import { links, parseLink } from '../../shared/links.ts';
import type { WaitingApproval } from '../../shared/operations/runs.ts';
import { useQuery } from '../api/queries.ts';
import { stepName } from '../runs/progress.ts';
import { Button } from '../ui/Button.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Markdown } from '../ui/Markdown.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Column } from '../ui/Screen.tsx';
import { useLast } from '../ui/use-last.ts';
import { Decision } from './Decision.tsx';
import { Commenting } from './drafts.ts';
import { Evidence } from './Evidence.tsx';
import { visible } from './visible.ts';
import './approvals.css';

const MOST_NEXT = 6;
/** Of a permission's message, which the page sets apart from the call itself. */
const OPENING = /^Allow the agent to do this\?\s*/;

interface DetailProps {
  link: string;
  /** Undefined once the approval at `link` has been answered or replaced. */
  waiting?: WaitingApproval;
  /** In the small window, which must not wander off to other screens. */
  alone?: boolean;
  /** Goes on to whatever waits next. */
  onDone(): void;
}

function Question({ approval, waiting, alone, onDone }: DetailProps & { approval: WaitingApproval }) {
  const { runId, nodeId, request, kind, message, revisable, workflow } = approval;
  const answer = useQuery('get_evidence', { run_id: runId, node_id: nodeId }, { revision: request, on: [] });
  // What is on screen is what the answer is about, so it stands still once the request has gone.
  const evidence = useLast(waiting && answer.data);
  const next = kind === 'gate' ? (evidence?.next.map(stepName) ?? []) : [];
  const run = (
    <a className="link" href={links.run(runId)}>
      {workflow}
    </a>
  );
  return (
    <div className="approval">
      <Column link={links.approval(approval)}>
        <div>
          <h2 className="page-title">{approval.title}</h2>
          <Facts
            facts={{
              Project: approval.project,
              Run: alone ? workflow : run,
              Round: evidence && kind === 'gate' && evidence.round > 1 && evidence.round,
              Next: next.slice(0, MOST_NEXT).join(', ') + (next.length > MOST_NEXT ? '…' : ''),
            }}
          />
        </div>
        <div className="approval-question">
          <Hand className="tone-attention" />
          {kind === 'gate' ? (
            <Markdown text={message} />
          ) : (
            <div>
              <p>Allow the agent of “{stepName(nodeId)}” to do this?</p>
              {/* Not Markdown, which could hide a part of the command. */}
              <pre>{visible(message.replace(OPENING, ''))}</pre>
            </div>
          )}
        </div>
        {evidence ? (
          <Commenting value={revisable && waiting ? links.approval(approval) : undefined}>
            <Evidence approval={approval} evidence={evidence} />
          </Commenting>
        ) : (
          waiting && <Unanswered {...answer} />
        )}
      </Column>
      {(evidence || !waiting) && <Decision approval={approval} gone={!waiting} alone={alone} onDone={onDone} />}
    </div>
  );
}

export function ApprovalDetail(props: DetailProps) {
  const approval = useLast(props.waiting);
  if (approval) return <Question {...props} approval={approval} />;
  return (
    <Empty icon={Hand} text="This approval no longer waits. It was answered, or replaced by a newer one.">
      {props.alone ? (
        <Button onClick={props.onDone}>Go on</Button>
      ) : (
        <a className="button" href={links.run(parseLink(props.link)[1] ?? '')}>
          View run
        </a>
      )}
    </Empty>
  );
}
