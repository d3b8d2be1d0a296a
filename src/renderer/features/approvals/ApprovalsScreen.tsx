import { Hand } from 'lucide-react';
import { links } from '../../../shared/links.ts';
import type { WaitingApproval } from '../../../shared/operations/runs.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { Picker } from '../../ui/layout/Picker.tsx';
import { Column, Screen } from '../../ui/layout/Screen.tsx';
import { useRedirect } from '../../ui/state/location.ts';
import { ApprovalDetail } from './ApprovalDetail.tsx';

const toPickerItem = (approval: WaitingApproval) => ({
  link: links.approval(approval),
  title: approval.title,
  detail: approval.kind === 'permission' ? 'Asks permission' : (approval.project ?? approval.workflow),
});

/** The link names one request, so a newer one cannot replace it just as the person clicks. */
export function ApprovalsScreen({ link }: { link: string }) {
  const answer = useOperation('list_approvals', {});
  const approvals = answer.data?.approvals;
  const items = approvals?.map(toPickerItem) ?? [];
  const isNoneChosen = link === links.approvals();
  useRedirect(isNoneChosen ? items[0]?.link : undefined);

  return (
    <Screen title="Approvals">
      {items.length > 0 && <Picker label="Waiting approvals" items={items} current={link} />}
      {!approvals && (
        <Column link={link}>
          <LoadingOrError {...answer} />
        </Column>
      )}
      {approvals && !isNoneChosen && (
        <ApprovalDetail
          key={link}
          link={link}
          waiting={approvals.find((approval) => links.approval(approval) === link)}
          onDone={() => location.replace(links.approvals())}
        />
      )}
      {approvals?.length === 0 && isNoneChosen && <Empty icon={Hand} text="Nothing needs you." />}
    </Screen>
  );
}
