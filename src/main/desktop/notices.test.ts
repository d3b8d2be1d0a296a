import { expect, test } from 'vitest';
import { approvalOf, runOf } from '../../../test/support/activity.ts';
import type { Activity } from './activity.ts';
import { type Notice, nextNotices } from './notices.ts';

/** Feeds states in turn, and gives the notices that are up after each. */
function follower() {
  let before: Activity = { approvals: [], runs: [] };
  let up: Notice[] = [];
  return (state: Partial<Activity>, inView?: string) => {
    const now = { approvals: [], runs: [], ...state };
    up = nextNotices(up, before, now, inView);
    before = now;
    return up;
  };
}

const fix = approvalOf('Fix the redirect');
const write = approvalOf('Write the notes');

test('an approval is announced once, and withdrawn when it is answered', () => {
  const after = follower();
  const [notice] = after({ approvals: [fix] });
  expect(notice).toMatchObject({ title: 'Approval needed: Fix the redirect', link: '#/approvals/Fix/gate/1' });
  expect(after({ approvals: [fix] })[0]).toBe(notice);
  expect(after({})).toEqual([]);
});

test('a second round at the same gate is news again', () => {
  const after = follower();
  after({ approvals: [fix] });
  expect(after({ approvals: [{ ...fix, request: 2 }] })).toMatchObject([{ link: '#/approvals/Fix/gate/2' }]);
});

test('several approvals share one notice, which stays until the last is answered', () => {
  const after = follower();
  after({ approvals: [fix] });
  const merged = after({ approvals: [fix, write] });
  expect(merged).toMatchObject([{ title: '2 approvals waiting', link: '#/approvals' }]);
  expect(after({ approvals: [write] })[0]).toBe(merged[0]);
  expect(after({})).toEqual([]);
});

test('the end of a run is announced once, unless it was cancelled', () => {
  const after = follower();
  expect(after({ runs: ['a', 'b', 'c'].map((name) => runOf(name, 'running')) })).toEqual([]);
  const runs = [runOf('a', 'completed'), runOf('b', 'failed', 'exit 1'), runOf('c', 'cancelled')];
  const ended = after({ runs });
  expect(ended).toMatchObject([{ title: 'Finished: a' }, { title: 'Failed: b', body: 'exit 1', link: '#/runs/b' }]);
  expect(after({ runs })[1]).toBe(ended[1]);
  expect(after({ runs: [runs[0]!, runOf('b', 'running')] })).toEqual([ended[0]]);
});

test('nothing is said of what is in view, then or later', () => {
  const after = follower();
  expect(after({ approvals: [fix] }, '#/approvals')).toEqual([]);
  const state = { approvals: [fix], runs: [runOf('a', 'completed')] };
  expect(after(state, '#/runs/a')).toEqual([]);
  expect(after(state)).toEqual([]);
});
