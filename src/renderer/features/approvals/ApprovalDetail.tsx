import { Hand } from 'lucide-react';
import { links, parseLink } from '../../../shared/links.ts';
import type { WaitingApproval } from '../../../shared/operations/runs.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { useLastDefined } from '../../ui/hooks/use-last-defined.ts';
import { Facts } from '../../ui/layout/Facts.tsx';
import { Column } from '../../ui/layout/Screen.tsx';
import { revealHiddenCharacters } from '../../ui/text/hidden-characters.ts';
import { CommentDraftKey } from '../comments/drafts.ts';
import { Markdown } from '../files/Markdown.tsx';
import { stepName } from '../run-status/progress.ts';
import { Decision } from './Decision.tsx';
import { Evidence } from './Evidence.tsx';
import './approvals.css';

const MAX_NEXT_STEPS = 6;
/** The start of a permission request's message. The page shows its own question instead. */
const PERMISSION_PREFIX = /^Allow the agent to do this\?\s*/;

interface DetailProps {
  link: string;
  /** Undefined once the approval at `link` has been answered or replaced. */
  waiting?: WaitingApproval;
  /** True in the small approval window, which must not link to other screens. */
  standalone?: boolean;
  /** Goes on to whatever waits next. */
  onDone(): void;
}

function ApprovalRequest({ approval, waiting, standalone, onDone }: DetailProps & { approval: WaitingApproval }) {
  const { runId, nodeId, request, kind, message, revisable, workflow } = approval;
  // The evidence must not change under the reader while other runs go on.
  const answer = useOperation(
    'get_evidence',
    { run_id: runId, node_id: nodeId },
    { revision: request, ignoreChanges: true },
  );
  // Once the request has gone, keep showing the evidence that it was answered on.
  const evidence = useLastDefined(waiting && answer.data);
  const next = kind === 'gate' ? (evidence?.next.map(stepName) ?? []) : [];
  const run = (
    <a className="link" href={links.run(runId)}>
      {workflow}
    </a>
  );
  return (
    <div className="approvals-detail">
      <Column link={links.approval(approval)}>
        <div>
          <h2 className="page-title">{approval.title}</h2>
          <Facts
            facts={{
              Project: approval.project,
              Run: standalone ? workflow : run,
              Round: evidence && kind === 'gate' && evidence.round > 1 && evidence.round,
              Next: next.slice(0, MAX_NEXT_STEPS).join(', ') + (next.length > MAX_NEXT_STEPS ? '…' : ''),
            }}
          />
        </div>
        <div className="approvals-question">
          <Hand className="tone-attention" />
          {kind === 'gate' ? (
            <Markdown text={message} />
          ) : (
            <div>
              <p>Allow the agent of “{stepName(nodeId)}” to do this?</p>
              {/* Not Markdown, which could hide a part of the command. */}
              <pre>{revealHiddenCharacters(message.replace(PERMISSION_PREFIX, ''))}</pre>
            </div>
          )}
        </div>
        {evidence ? (
          <CommentDraftKey value={revisable && waiting ? links.approval(approval) : undefined}>
            <Evidence approval={approval} evidence={evidence} />
          </CommentDraftKey>
        ) : (
          waiting && <LoadingOrError {...answer} />
        )}
      </Column>
      {(evidence || !waiting) && (
        <Decision approval={approval} gone={!waiting} standalone={standalone} onDone={onDone} />
      )}
    </div>
  );
}

export function ApprovalDetail(props: DetailProps) {
  const approval = useLastDefined(props.waiting);
  if (approval) return <ApprovalRequest {...props} approval={approval} />;
  return (
    <Empty icon={Hand} text="This approval no longer waits. It was answered, or replaced by a newer one.">
      {props.standalone ? (
        <Button onClick={props.onDone}>Go on</Button>
      ) : (
        <a className="button" href={links.run(parseLink(props.link)[1] ?? '')}>
          View run
        </a>
      )}
    </Empty>
  );
}
