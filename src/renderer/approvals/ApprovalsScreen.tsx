import { Hand } from 'lucide-react';
import { links } from '../../shared/links.ts';
import type { WaitingApproval } from '../../shared/operations/runs.ts';
import { useQuery } from '../api/queries.ts';
import { useRedirect } from '../ui/location.ts';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { Picker } from '../ui/Picker.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { ApprovalDetail } from './ApprovalDetail.tsx';

const pickOf = (approval: WaitingApproval) => ({
  link: links.approval(approval),
  title: approval.title,
  detail: approval.kind === 'permission' ? 'Asks permission' : (approval.project ?? approval.workflow),
});

/** The link names one request, so another can never take its place under the person's hand. */
export function ApprovalsScreen({ link }: { link: string }) {
  const answer = useQuery('list_approvals', {});
  const approvals = answer.data?.approvals;
  const picks = approvals?.map(pickOf) ?? [];
  const unchosen = link === links.approvals();
  useRedirect(unchosen ? picks[0]?.link : undefined);

  return (
    <Screen title="Approvals">
      {picks.length > 0 && <Picker label="Waiting approvals" picks={picks} current={link} />}
      {!approvals && (
        <Column link={link}>
          <Unanswered {...answer} />
        </Column>
      )}
      {approvals && !unchosen && (
        <ApprovalDetail
          key={link}
          link={link}
          waiting={approvals.find((one) => links.approval(one) === link)}
          onDone={() => location.replace(links.approvals())}
        />
      )}
      {approvals?.length === 0 && unchosen && <Empty icon={Hand} text="Nothing needs you." />}
    </Screen>
  );
}
