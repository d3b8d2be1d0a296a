import { Hand } from 'lucide-react';
import { links } from '../../shared/links.ts';
import { call } from '../api/client.ts';
import { desktop } from '../api/connection.ts';
import { useQuery } from '../api/queries.ts';
import { carryOut, useCommands } from '../commands/bindings.ts';
import { type RouteProps, useRedirect } from '../ui/location.ts';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { ApprovalDetail } from './ApprovalDetail.tsx';

const NONE_CHOSEN = '#/approval';

async function showNext(): Promise<void> {
  const [next] = (await call('list_approvals', {})).approvals;
  location.replace(next ? links.approvalAlone(next) : NONE_CHOSEN);
  if (!next) await desktop?.dismiss();
}

/** One approval alone, for the small window. */
export function ApprovalWindow({ link }: RouteProps) {
  const answer = useQuery('list_approvals', {});
  const approvals = answer.data?.approvals;
  const waiting = approvals?.find((one) => links.approvalAlone(one) === link);
  const unchosen = link === NONE_CHOSEN;
  useRedirect(unchosen && approvals?.[0] ? links.approvalAlone(approvals[0]) : undefined);
  useCommands({ close: desktop && (() => desktop?.dismiss()) });
  return (
    <main className="approval-window">
      <h1 className="visually-hidden">Approval</h1>
      {!approvals && <Unanswered {...answer} />}
      {approvals && unchosen && <Empty icon={Hand} text="Nothing needs you." />}
      {approvals && !unchosen && (
        <ApprovalDetail key={link} link={link} waiting={waiting} alone onDone={() => carryOut(showNext)} />
      )}
    </main>
  );
}
