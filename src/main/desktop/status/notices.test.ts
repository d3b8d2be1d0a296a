import { expect, test } from 'vitest';
import { approvalOf, runOf } from '../../../../test/support/activity.ts';
import { DEFAULT_PREFERENCES, type Preferences } from '../../../shared/preferences.ts';
import type { Activity } from './activity.ts';
import { type ActivityNotice, computeNotices } from './notices.ts';

/** Feeds states in turn, and gives the notices that are up after each. */
function createNoticeFeed(changes: Partial<Preferences> = {}) {
  let previous: Activity = { approvals: [], runs: [] };
  let visible: ActivityNotice[] = [];
  return (state: Partial<Activity>, inView?: string) => {
    const current = { approvals: [], runs: [], ...state };
    visible = computeNotices(visible, previous, current, {
      preferences: { ...DEFAULT_PREFERENCES, ...changes },
      muted: false,
      inView,
    });
    previous = current;
    return visible;
  };
}

const fix = approvalOf('Fix the redirect');
const write = approvalOf('Write the notes');

test('an approval is announced once, and withdrawn when it is answered', () => {
  const feed = createNoticeFeed();
  const [notice] = feed({ approvals: [fix] });
  expect(notice).toMatchObject({ title: 'Approval needed: Fix the redirect', link: '#/approval/Fix/gate/1' });
  expect(feed({ approvals: [fix] })[0]).toBe(notice);
  expect(feed({})).toEqual([]);
});

test('a second round at the same gate is news again', () => {
  const feed = createNoticeFeed();
  feed({ approvals: [fix] });
  expect(feed({ approvals: [{ ...fix, request: 2 }] })).toMatchObject([{ link: '#/approval/Fix/gate/2' }]);
});

test('several approvals share one notice, which stays until the last is answered', () => {
  const feed = createNoticeFeed();
  feed({ approvals: [fix] });
  const merged = feed({ approvals: [fix, write] });
  expect(merged).toMatchObject([{ title: '2 approvals waiting', link: '#/approvals' }]);
  expect(feed({ approvals: [write] })[0]).toBe(merged[0]);
  expect(feed({})).toEqual([]);
});

test('the end of a run is announced once, unless it was cancelled', () => {
  const feed = createNoticeFeed();
  expect(feed({ runs: ['a', 'b', 'c'].map((name) => runOf(name, 'running')) })).toEqual([]);
  const runs = [runOf('a', 'completed'), runOf('b', 'failed', 'exit 1'), runOf('c', 'cancelled')];
  const ended = feed({ runs });
  expect(ended).toMatchObject([{ title: 'Finished: a' }, { title: 'Failed: b', body: 'exit 1', link: '#/runs/b' }]);
  expect(feed({ runs })[1]).toBe(ended[1]);
  expect(feed({ runs: [runs[0]!, runOf('b', 'running')] })).toEqual([ended[0]]);
});

test('nothing is said of what is in view, then or later', () => {
  const feed = createNoticeFeed();
  expect(feed({ approvals: [fix] }, '#/approvals')).toEqual([]);
  const state = { approvals: [fix], runs: [runOf('a', 'completed')] };
  expect(feed(state, '#/runs/a/changes')).toEqual([]);
  expect(feed(state)).toEqual([]);
  expect(feed({ approvals: [write] }, '#/approval/Write/gate/1')).toEqual([]);
  expect(feed({ approvals: [fix] }, '#/runs/another')).toHaveLength(1);
});

test('a plan is named as one, and runs that end together share a notice', () => {
  const state = {
    approvals: [{ ...fix, subject: 'plan' }],
    runs: [runOf('a', 'failed'), runOf('b', 'failed')],
  };
  expect(createNoticeFeed()(state)).toMatchObject([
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
  expect(createNoticeFeed({ [key]: false })(busy).map(({ title }) => title)).toEqual(titles);
});

test('with titles hidden, no word of an action, a question or an error is shown', () => {
  const texts = createNoticeFeed({ hide_titles: true })(busy).map(({ title, body }) => title + body);
  expect(texts).toEqual(['An approval is waiting', 'A run finished', 'A run failed']);
});
