import { expect, test } from 'vitest';
import { approvalOf, runOf } from '../../../test/support/activity.ts';
import { DEFAULT_PREFERENCES, type Preferences } from '../../shared/preferences.ts';
import type { Activity } from './activity.ts';
import { type News, nextNotices } from './notices.ts';

/** Feeds states in turn, and gives the notices that are up after each. */
function follower(changes: Partial<Preferences> = {}) {
  let before: Activity = { approvals: [], runs: [] };
  let up: News[] = [];
  return (state: Partial<Activity>, inView?: string) => {
    const now = { approvals: [], runs: [], ...state };
    up = nextNotices(up, before, now, { preferences: { ...DEFAULT_PREFERENCES, ...changes }, muted: false, inView });
    before = now;
    return up;
  };
}

const fix = approvalOf('Fix the redirect');
const write = approvalOf('Write the notes');

test('an approval is announced once, and withdrawn when it is answered', () => {
  const after = follower();
  const [notice] = after({ approvals: [fix] });
  expect(notice).toMatchObject({ title: 'Approval needed: Fix the redirect', link: '#/approval/Fix/gate/1' });
  expect(after({ approvals: [fix] })[0]).toBe(notice);
  expect(after({})).toEqual([]);
});

test('a second round at the same gate is news again', () => {
  const after = follower();
  after({ approvals: [fix] });
  expect(after({ approvals: [{ ...fix, request: 2 }] })).toMatchObject([{ link: '#/approval/Fix/gate/2' }]);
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
  expect(after(state, '#/runs/a/changes')).toEqual([]);
  expect(after(state)).toEqual([]);
  expect(after({ approvals: [write] }, '#/approval/Write/gate/1')).toEqual([]);
  expect(after({ approvals: [fix] }, '#/runs/another')).toHaveLength(1);
});

test('a plan is named as one, and runs that end together share a notice', () => {
  const state = {
    approvals: [{ ...fix, message: 'Carry out this plan?' }],
    runs: [runOf('a', 'failed'), runOf('b', 'failed')],
  };
  expect(follower()(state)).toMatchObject([
    { title: 'Plan ready: Fix the redirect' },
    { title: '2 runs failed', body: 'a, b', link: '#/runs' },
  ]);
});

const busy = { approvals: [fix], runs: [runOf('a', 'completed'), runOf('b', 'failed', 'exit 1')] };

test.each([
  ['notify_approval', ['Finished: a', 'Failed: b']],
  ['notify_finished', ['Approval needed: Fix the redirect', 'Failed: b']],
  ['notify_failed', ['Approval needed: Fix the redirect', 'Finished: a']],
])('%s turns off its own kind alone', (key, titles) => {
  expect(follower({ [key]: false })(busy).map(({ title }) => title)).toEqual(titles);
});

test('with titles hidden, no word of an action, a question or an error is shown', () => {
  const texts = follower({ hide_titles: true })(busy).map(({ title, body }) => title + body);
  expect(texts).toEqual(['An approval is waiting', 'A run finished', 'A run failed']);
});
