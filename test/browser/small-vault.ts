import { LAPTOP, PROJECT } from '../support/hand-off.ts';
import { workflowBox } from '../support/workflows.ts';

export const ACTION_LINE = '- [ ] 2026-03-02 Fix the redirect @laptop +website\n';

export const projectFile = (notes: string) =>
  `---\narea: Career\ntitle: The website\ntype: standard\n---\n\n# The website\n\n${notes}\n`;

/** One project with one action, and the workflow `flow`: plan, a gate that can send it back, build. */
export function smallVault(replies: object[] = []) {
  const box = workflowBox(replies);
  box.vault.write({ [LAPTOP]: ACTION_LINE, [PROJECT]: projectFile('The first notes.') });
  const approval = { message: 'Go ahead?', on_reject: { prompt: 'Revise: $REJECTION_REASON' } };
  box.save([
    { id: 'plan', prompt: 'Plan: $ARGUMENTS' },
    { id: 'review', depends_on: ['plan'], approval },
    { id: 'build', depends_on: ['review'], prompt: 'Build it' },
  ]);
  return box;
}
