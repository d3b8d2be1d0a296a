import { expect, test } from 'vitest';
import { buildAgenda, getShownState, isAvailable, isStalled, selectForReview } from './rules.ts';

const TODAY = '2026-03-11';

test.each([
  ['next', null, true, 'next'],
  ['next', TODAY, true, 'next'],
  ['next', '2026-03-12', false, 'deferred'],
  ['deferred', null, false, 'deferred'],
  ['deferred', '2026-03-01', true, 'deferred'],
  ['deferred', '2026-03-12', false, 'deferred'],
  ['waiting', null, false, 'waiting'],
  ['incubating', '2026-03-01', false, 'incubating'],
  ['inbox', null, false, 'inbox'],
  ['completed', null, false, 'completed'],
] as const)('a %s action deferred until %s has available %s, and is shown as %s', (state, defer, available, shown) => {
  expect([isAvailable({ state, defer }, TODAY), getShownState({ state, defer }, TODAY)]).toEqual([available, shown]);
});

test.each([
  ['active', 'standard', [], true],
  ['active', 'standard', ['inbox'], true],
  ['active', 'standard', ['inbox', 'waiting'], false],
  ['active', 'habit', [], false],
  ['incubator', 'standard', [], false],
] as const)('an %s %s project with the actions %j has stalled: %s', (folder, type, states, stalled) => {
  expect(
    isStalled(
      { folder, type },
      states.map((state) => ({ state })),
    ),
  ).toBe(stalled);
});

test('the stalest is reviewed first, and one with no readable date last', () => {
  const days = [null, '2026-03-05', '2026-03-04', '1 March', '2026-01-01'];
  const due = selectForReview(
    days.map((last_reviewed) => ({ last_reviewed })),
    TODAY,
    7,
  );
  expect(due.map(({ last_reviewed }) => last_reviewed)).toEqual(['2026-01-01', '2026-03-04', null, '1 March']);
});

test('an action is in one section of the agenda only', () => {
  const wait = (text, fields) => ({
    text,
    state: 'waiting',
    date: '2026-02-11',
    due: null,
    defer: null,
    run: null,
    ...fields,
  });
  const actions = [
    wait('late', { due: '2026-03-10', defer: TODAY }),
    wait('due', { due: TODAY }),
    wait('back', { defer: TODAY }),
    wait('old', { due: '2026-03-12' }),
    wait('put off', { defer: '2026-03-12' }),
  ];
  const { overdue, dueToday, backToday, followUp } = buildAgenda({ actions, projects: [] }, TODAY);
  const sections = [overdue.actions, dueToday.actions, backToday, followUp];
  expect(sections.map((section) => section.map(({ text }) => text))).toEqual([['late'], ['due'], ['back'], ['old']]);
});
