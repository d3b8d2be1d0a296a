import { Hand } from 'lucide-react';
import { links } from '../../../shared/links.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { callOperation } from '../../data/transport/call.ts';
import { desktop } from '../../data/transport/connection.ts';
import { runHandler, useCommands } from '../../ui/commands/bindings.ts';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { type RouteProps, useRedirect } from '../../ui/state/location.ts';
import { ApprovalDetail } from './ApprovalDetail.tsx';

const NONE_CHOSEN = '#/approval';

async function showNext(): Promise<void> {
  const [next] = (await callOperation('list_approvals', {})).approvals;
  location.replace(next ? links.approvalAlone(next) : NONE_CHOSEN);
  if (!next) await desktop?.dismiss();
}

/** One approval alone, for the small window. */
export function ApprovalWindow({ link }: RouteProps) {
  const answer = useOperation('list_approvals', {});
  const approvals = answer.data?.approvals;
  const waiting = approvals?.find((approval) => links.approvalAlone(approval) === link);
  const isNoneChosen = link === NONE_CHOSEN;
  useRedirect(isNoneChosen && approvals?.[0] ? links.approvalAlone(approvals[0]) : undefined);
  useCommands({ close: desktop && (() => desktop?.dismiss()) });
  return (
    <main className="approvals-window">
      <h1 className="visually-hidden">Approval</h1>
      {!approvals && <LoadingOrError {...answer} />}
      {approvals && isNoneChosen && <Empty icon={Hand} text="Nothing needs you." />}
      {approvals && !isNoneChosen && (
        <ApprovalDetail key={link} link={link} waiting={waiting} standalone onDone={() => runHandler(showNext)} />
      )}
    </main>
  );
}
