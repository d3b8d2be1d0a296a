import { expect, test } from 'vitest';
import { approvalOf, runOf } from '../../../../test/support/activity.ts';
import { buildTrayView } from './tray-view.ts';

const QUIET = { interruptibleRuns: 0, muted: false };

test('with nothing going on it is idle, and offers the window and Quit', () => {
  expect(buildTrayView({ approvals: [], runs: [runOf('done', 'completed')] }, QUIET)).toEqual({
    icon: 'idle',
    tooltip: 'Tarmac',
    sections: [
      [
        { label: 'Quick capture', link: '#/capture' },
        { label: "Today's brief", link: '#/briefs/now/daily' },
        { label: 'Open Tarmac' },
      ],
      [
        { label: 'Mute for an hour', action: 'mute' },
        { label: 'Quit', action: 'quit' },
      ],
    ],
  });
});

test('live runs are listed, and Quit says how many it would interrupt', () => {
  const { icon, sections } = buildTrayView(
    { approvals: [], runs: [runOf('later', 'pending'), runOf('now', 'running')] },
    { interruptibleRuns: 1, muted: true },
  );
  expect(icon).toBe('running');
  expect(sections.flat().map(({ label, link }) => [label, link])).toEqual([
    ['Running: now', '#/runs/now'],
    ['Queued: later', '#/runs/later'],
    ['Quick capture', '#/capture'],
    ["Today's brief", '#/briefs/now/daily'],
    ['Open Tarmac', undefined],
    ['Unmute', undefined],
    ['Quit and interrupt 1 run', undefined],
  ]);
});

test('an approval outranks a run, and its item leads to that very request', () => {
  const view = buildTrayView(
    { approvals: [approvalOf('Fix it', { request: 7 })], runs: [runOf('now', 'running')] },
    QUIET,
  );
  expect(view).toMatchObject({
    icon: 'needs-you',
    firstApproval: '#/approval/Fix/gate/7',
    tooltip: 'Tarmac: 1 approval waiting, 1 running',
  });
  expect(view.sections[0]).toEqual([{ label: 'Review: Fix it', link: '#/approval/Fix/gate/7' }]);
});

test('the menu stays small, however many approvals there are and however long their titles', () => {
  const approvals = Array.from({ length: 8 }, (_, index) => approvalOf(`${index} ${'long\n'.repeat(50)}`));
  const [items] = buildTrayView({ approvals, runs: [] }, QUIET).sections;
  expect(items).toHaveLength(6);
  expect(items![0]!.label).toMatch(/^.{59}…$/);
  expect(items![5]).toEqual({ label: '3 more…', link: '#/approvals' });
});
