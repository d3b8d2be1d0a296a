// The address of every view. The page, the tray and notifications all link with these.

interface ApprovalRef {
  runId: string;
  nodeId: string;
  request: number;
}

const hash = (...parts: (string | number | undefined)[]) =>
  `#/${parts.flatMap((part) => (part === undefined ? [] : encodeURIComponent(part))).join('/')}`;

export const links = {
  today: () => hash('today'),
  inbox: () => hash('inbox'),
  approvals: () => hash('approvals'),
  approval: ({ runId, nodeId, request }: ApprovalRef) => hash('approvals', runId, nodeId, request),
  /** `list` is a context, `deferred` or `someday`. */
  actions: (list?: string) => hash('actions', list),
  /** Leads to whichever list holds the action. */
  action: (id: string) => hash('action', id),
  waiting: () => hash('waiting'),
  projects: (folder?: string) => hash('projects', folder),
  project: (filename: string, ...tab: string[]) => hash('project', filename, ...tab),
  review: (step?: string, item?: string) => hash('review', step, item),
  runs: () => hash('runs'),
  run: (runId: string, ...within: (string | number)[]) => hash('runs', runId, ...within),
  workflows: (...workflow: string[]) => hash('workflows', ...workflow),
  briefs: () => hash('briefs'),
  /** By the end of its path, as `runs/<file>.md`, which is the same on every machine that has the vault. */
  brief: (path: string) => hash('briefs', ...path.split(/[\\/]/).slice(-2)),
  /** A brief as it would be written now, saved or not. */
  briefNow: (kind: 'daily' | 'weekly' | 'project', project?: string) => hash('briefs', 'now', kind, project),
  problems: () => hash('problems'),
  settings: (page?: string) => hash('settings', page),
  firstRun: () => hash('welcome'),
  /** What the two small windows load. These have no frame. */
  capture: () => hash('capture'),
  approvalAlone: ({ runId, nodeId, request }: ApprovalRef) => hash('approval', runId, nodeId, request),
};

/** The parts that a link was made from. A malformed one has none. */
export function parseLink(link: string): string[] {
  try {
    return link.split('/').slice(1).filter(Boolean).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export const isWebLink = (url: string): boolean => /^https?:\/\//i.test(url);
