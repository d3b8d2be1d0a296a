// A small vault with one action to hand off, and a client that can.
import fs from 'node:fs';
import { expect } from 'vitest';
import { workflowBox } from './workflows.ts';

export const LAPTOP = '00k-next-actions/contexts/@laptop.md';
export const WAITING = '00k-next-actions/@waiting.md';
export const COMPLETED = '00k-next-actions/completed.md';
export const PROJECT = '10k-projects/active/career/website.md';

export const GATED = [
  { id: 'plan', prompt: 'Plan $ARGUMENTS for $PROJECT_TITLE' },
  { id: 'gate', depends_on: ['plan'], approval: { message: 'Build it?' } },
  { id: 'build', depends_on: ['gate'], bash: 'echo built | tee -a built' },
];

export function handOffBox(nodes: object[] = GATED, text = 'Fix the login redirect') {
  const box = workflowBox([{ text: 'The plan' }]);
  box.save(nodes);
  box.vault.write({
    [LAPTOP]: `# Laptop\n\n- [ ] 2026-01-05 ${text} @laptop +website\n  It loops on Safari\n`,
    [WAITING]: '# Waiting\n',
    [COMPLETED]: '# Completed\n',
    [PROJECT]: `---\narea: Career\ntitle: Website\ntype: standard\nrepo: ${box.repo.root}\n---\n# Website\n`,
  });

  async function connect() {
    const client = await box.mcp();
    const action = async () => (await client.json('list_actions', { group_by: 'flat' })).groups[0].actions[0];
    const handOff = async (more = {}) =>
      client.json('delegate_action', { id: (await action()).id, workflow: 'flow', ...more });
    const stopped = (run_id: string) => client.json('get_run', { run_id, wait_seconds: 50 });
    return { ...client, action, handOff, stopped };
  }

  const reports = () =>
    box.vault.exists('briefs/runs')
      ? fs.readdirSync(box.vault.path('briefs/runs')).map((name) => box.vault.read(`briefs/runs/${name}`))
      : [];

  /** The lists that hold the action, once for each line of it. */
  const whereabouts = () =>
    [LAPTOP, WAITING, COMPLETED].flatMap((list) => (box.vault.read(list).match(/^- \[.\] .*/gm) ?? []).map(() => list));

  const settlesIn = (list: string) => expect.poll(whereabouts).toEqual([list]);
  return { ...box, connect, reports, whereabouts, settlesIn };
}
