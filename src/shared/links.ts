// The address of every view. The page, the tray and notifications all link with these.
import type { WaitingApproval } from './operations/runs.ts';

type ApprovalRef = Pick<WaitingApproval, 'runId' | 'nodeId' | 'request'>;

const hash = (...parts: (string | number | undefined)[]) =>
  `#/${parts.flatMap((part) => (part === undefined ? [] : encodeURIComponent(part))).join('/')}`;

export const links = {
  approvals: () => hash('approvals'),
  approval: ({ runId, nodeId, request }: ApprovalRef) => hash('approvals', runId, nodeId, request),
  actions: (context?: string) => hash('actions', context),
  waiting: () => hash('waiting'),
  projects: (folder?: string) => hash('projects', folder),
  project: (filename: string) => hash('project', filename),
  runs: () => hash('runs'),
  run: (runId: string) => hash('runs', runId),
  briefs: () => hash('briefs'),
  /** By the end of its path, as `runs/<file>.md`, which is the same on every machine that has the vault. */
  brief: (path: string) => hash('briefs', ...path.split(/[\\/]/).slice(-2)),
};

/** The parts that a link was made from. A malformed one has none. */
export function partsOf(link: string): string[] {
  try {
    return link.split('/').slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export const isWebLink = (url: string): boolean => /^https?:\/\//i.test(url);
