import { links } from '../../shared/links.ts';
import { useQuery } from '../api/queries.ts';
import type { RouteProps } from '../ui/location.ts';
import { ApprovalDetail } from './ApprovalDetail.tsx';

/** One approval alone, for the small window. */
export function ApprovalWindow({ link }: RouteProps) {
  const approvals = useQuery('list_approvals', {}).data?.approvals;
  const waiting = approvals?.find((one) => links.approvalAlone(one) === link);
  return (
    <main className="screen-body">{approvals && <ApprovalDetail key={link} link={link} waiting={waiting} />}</main>
  );
}
