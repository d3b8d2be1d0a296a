import { expect, test } from 'vitest';
import { applyEvent, createInitialState } from '../../../../shared/run/fold.ts';
import { buildRunGraph } from './graph.ts';
import { checkTriggerRule, createEndEvent, decideNextSteps } from './scheduler.ts';

const ALL = ['all_success', 'one_success', 'none_failed_min_one_success', 'all_done'];

test.for([
  [[], ALL],
  [['completed', 'completed'], ALL],
  [['completed', 'skipped'], ALL.slice(1)],
  [
    ['completed', 'failed'],
    ['one_success', 'all_done'],
  ],
  [['skipped', 'skipped'], ['all_done']],
  [['failed'], ['all_done']],
])('after %j these rules run: %j', ([states, running]) => {
  const outputs = new Map(states.map((state, index) => [`n${index}`, { state }]));
  const runs = (trigger_rule) => checkTriggerRule({ depends_on: [...outputs.keys()], trigger_rule }, outputs) === 'run';
  expect(ALL.filter(runs)).toEqual(running);
});

/** `history` is a list such as `a node_started`. */
function after(nodes: object[], ...history: string[]) {
  const workflow = { nodes: nodes.map((node) => ({ bash: 'true', ...node })) };
  const state = createInitialState(nodes);
  for (const [seq, [nodeId, type]] of history.map((line) => line.split(' ')).entries())
    applyEvent(state, { seq, nodeId, type, at: '', data: { output: 'x', error: 'broke', kind: 'gate' } });
  const steps = decideNextSteps(buildRunGraph({ workflow, commandReads: [] }), { state, inputs: {}, variables: {} });
  return { steps: steps.map(({ nodeId, type }) => `${nodeId} ${type}`), end: createEndEvent(state) };
}

test('a node starts when its own dependencies are settled, whatever the rest of their layer does', () => {
  const nodes = [{ id: 'slow' }, { id: 'quick' }, { id: 'next', depends_on: ['quick'] }];
  expect(after(nodes).steps).toEqual(['slow node_started', 'quick node_started']);
  expect(after(nodes, 'slow node_started', 'quick node_completed').steps).toEqual(['next node_started']);
});

test('a node waits for a lower one that it reads, without counting it in its rule', () => {
  const nodes = [{ id: 'slow' }, { id: 'quick' }, { id: 'next', depends_on: ['quick'], bash: 'echo $slow.output' }];
  expect(after(nodes, 'slow node_started', 'quick node_completed').steps).toEqual([]);
  expect(after(nodes, 'slow node_skipped', 'quick node_completed').steps).toEqual(['next node_started']);
});

test('one_success still waits for every dependency', () => {
  const nodes = [{ id: 'a' }, { id: 'b' }, { id: 'c', depends_on: ['a', 'b'], trigger_rule: 'one_success' }];
  expect(after(nodes, 'a node_completed', 'b node_started').steps).toEqual([]);
});

test.for([
  [['a node_completed', 'b node_skipped'], 'workflow_completed'],
  [['a node_failed', 'b node_completed'], 'workflow_failed'],
  [['a node_skipped', 'b node_skipped'], 'workflow_failed'],
  [['a node_failed', 'b approval_requested'], 'workflow_paused'],
])('%j ends in %s', ([history, type]) => {
  expect(after([{ id: 'a' }, { id: 'b' }], ...history).end.type).toBe(type);
});
