import { expect, test } from 'vitest';
import { approvalOf, runOf } from '../../../test/support/activity.ts';
import { trayView } from './tray-view.ts';

test('with nothing going on it is idle, and offers the window and Quit', () => {
  expect(trayView({ approvals: [], runs: [runOf('done', 'completed')] })).toEqual({
    icon: 'idle',
    tooltip: 'Tarmac',
    badge: 0,
    sections: [[{ label: 'Open Tarmac' }, { label: 'Quit', quits: true }]],
  });
});

test('live runs are listed, and Quit says how many it would interrupt', () => {
  const { icon, sections } = trayView({ approvals: [], runs: [runOf('later', 'pending'), runOf('now', 'running')] });
  expect(icon).toBe('running');
  expect(sections.flat().map(({ label, link }) => [label, link])).toEqual([
    ['Running: now', '#/runs/now'],
    ['Queued: later', '#/runs/later'],
    ['Open Tarmac', undefined],
    ['Quit and interrupt 1 run', undefined],
  ]);
});

test('an approval outranks a run, and its item leads to that very request', () => {
  const view = trayView({ approvals: [approvalOf('Fix it', { request: 7 })], runs: [runOf('now', 'running')] });
  expect(view).toMatchObject({ icon: 'needs-you', badge: 1, tooltip: 'Tarmac: 1 approval waiting, 1 running' });
  expect(view.sections[0]).toEqual([{ label: 'Review: Fix it', link: '#/approvals/Fix/gate/7' }]);
});

test('the menu stays small, however many approvals there are and however long their titles', () => {
  const approvals = Array.from({ length: 8 }, (_, index) => approvalOf(`${index} ${'long\n'.repeat(50)}`));
  const [items] = trayView({ approvals, runs: [] }).sections;
  expect(items).toHaveLength(6);
  expect(items![0]!.label).toMatch(/^.{59}…$/);
  expect(items![5]).toEqual({ label: '3 more…', link: '#/approvals' });
});
