// What `initialize` tells a model about using the tools well. It is in every conversation, so it stays short.
import type { Contract } from '../../shared/contracts/contract.ts';

const INTRODUCTION =
  "Tarmac keeps the user's projects and next actions in Markdown files, and hands actions to workflows of agents and scripts.";

/** Each tip is given only if all of its tools are on offer. */
const TIPS: [tools: string[], tip: string][] = [
  [['get_today'], 'For what needs the user now, start with get_today.'],
  [
    ['list_actions', 'search_actions'],
    'To find an action, use search_actions or the filters of list_actions rather than reading the whole list.',
  ],
  [
    ['capture', 'add_action'],
    'Name an action by the `id` from a recent listing. Use add_action when you know its context, and capture when you do not. Change the vault through these tools, not by editing its files.',
  ],
  [
    ['list_workflows', 'delegate_action', 'get_run'],
    'To hand off an action, choose a workflow from list_workflows, call delegate_action, then follow the run with get_run and `wait_seconds`.',
  ],
  [['list_approvals'], 'Only the user can answer an approval. When a run waits for one, tell them.'],
  [['get_changelog'], "The tools for a repository's documents take its absolute path as `project_path`."],
  [['check_setup'], "If a tool fails because of Tarmac's config or store, check_setup says how to fix it."],
];

const PAGING_TIP =
  'Listings can be long. Pass `limit` (50 is a good size), and raise `offset` until you have what you need or have reached `total`.';

export function buildInstructions(offered: readonly Contract[]): string {
  const names = new Set(offered.map(({ name }) => name));
  const tips = TIPS.filter(([tools]) => tools.every((tool) => names.has(tool))).map(([, tip]) => tip);
  return [INTRODUCTION, ...[PAGING_TIP, ...tips].map((tip) => `- ${tip}`)].join('\n');
}
