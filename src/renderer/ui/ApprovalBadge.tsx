import { useQuery } from '../api/queries.ts';

export const useApprovalCount = (): number => useQuery('list_approvals', {}).data?.approvals.length ?? 0;

export function ApprovalBadge() {
  const count = useApprovalCount();
  return count > 0 && <span className="badge">{count}</span>;
}
