// Builders for what the tray and the notifications are made from.
import type { WaitingApproval } from '../../src/shared/operations/runs.ts';
import type { RunStatus, RunSummary } from '../../src/shared/run/view.ts';

const AT = '2026-03-04T09:00:00.000Z';

export const approvalOf = (title: string, changes: Partial<WaitingApproval> = {}): WaitingApproval => ({
  runId: title.split(' ')[0]!,
  nodeId: 'gate',
  request: 1,
  kind: 'gate',
  message: 'Go ahead?',
  requestedAt: AT,
  revisable: false,
  workflow: 'plan',
  title,
  project: null,
  subject: 'other',
  ...changes,
});

export const runOf = (name: string, status: RunStatus, error?: string): RunSummary => ({
  runId: name,
  workflow: name,
  status,
  error,
  cwd: '/somewhere',
  origin: { startedBy: 'person' },
  createdAt: AT,
  nodes: {},
  approvals: [],
});
