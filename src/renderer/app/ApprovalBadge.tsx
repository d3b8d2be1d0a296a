import { useOperation } from '../data/query/use-operation.ts';

export const useApprovalCount = (): number => useOperation('list_approvals', {}).data?.approvals.length ?? 0;

export function ApprovalBadge() {
  const count = useApprovalCount();
  return count > 0 && <span className="badge">{count}</span>;
}
