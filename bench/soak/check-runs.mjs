// What the store, the nodes' own trace and the vault say of each run.
import { collisions } from './collisions.mjs';
import { byKey, isFinished, readEntries, runOfReport } from './entries.mjs';
import { filesBelow, linesOf } from './home.mjs';
import { taskIn } from './words.cjs';

export async function readRuns(store) {
  const runs = [];
  for (const head of await store.list()) {
    const { workflow, origin } = await store.readRecord(head.id);
    const events = await store.readEvents(head.id, 0, false);
    runs.push({ ...head, nodes: workflow.nodes, task: taskIn(origin.action.text), events });
  }
  return runs;
}

function nodeFault({ status, events }, node, traced) {
  const types = events.filter(({ nodeId }) => nodeId === node.id).map(({ type }) => type);
  const count = (wanted) => types.filter((type) => type === wanted).length;
  const completions = count('node_completed');
  if (completions > 1 || (status === 'completed' && completions === 0)) return `completed ${completions} times`;
  if (completions === 0) return undefined;
  if (types.lastIndexOf('node_started') > types.indexOf('node_completed')) return 'started again after completing';
  if (node.approval && count('approval_received') !== 1) return `passed on ${count('approval_received')} answers`;
  // A node that a kill cut off starts again, so it may have run more than once.
  const starts = count('node_started');
  return node.bash?.includes('trace') && !(traced >= 1 && traced <= starts)
    ? `ran ${traced} times for ${starts} recorded starts`
    : undefined;
}

export function checkNodes({ home }, runs) {
  const traces = byKey(linesOf(home.at('trace')), (line) => line);
  const faults = runs.flatMap((run) =>
    run.nodes.flatMap((node) => {
      const fault = nodeFault(run, node, traces.get(`${run.id} ${node.id}`)?.length ?? 0);
      return fault ? `Node ${node.id} of run ${run.id} ${fault}` : [];
    }),
  );
  const count = (wanted) => runs.flatMap(({ events }) => events).filter(({ type }) => type === wanted).length;
  const cutOff = [...traces.values()].reduce((sum, { length }) => sum + length - 1, 0);
  const notes = [
    `Nodes completed: ${count('node_completed')}. Runs interrupted: ${count('workflow_interrupted')}. Bash nodes cut off and run again: ${cutOff}`,
  ];
  return { faults, notes };
}

export function checkHandOffs(soak, runs) {
  const { home, ledger } = soak;
  const { actions, links } = readEntries(home);
  const files = [...filesBelow(home.reports), ...filesBelow(home.archive.reports)];
  const reports = byKey(files, runOfReport);
  const excused = collisions(soak).tasks;

  function faultOf(run) {
    const { id, status, task } = run;
    ledger.count('runs', status);
    if (!isFinished(run)) return `is ${status}, and not settled`;
    if (reports.get(id)?.length !== 1) return `has ${reports.get(id)?.length ?? 0} reports`;
    if (excused.has(task)) return undefined;
    const linked = links.filter((link) => link.includes(`-${id.slice(-6).toLowerCase()}.md)`)).length;
    if (linked !== 1) return `has ${linked} links to its report`;
    const lines = (actions.get(task) ?? []).filter((entry) => entry.includes(`run:${id}`));
    if (lines.some((line) => !line.startsWith('- [x]'))) return `is ${status}, and its action still waits`;
    return status === 'completed' && lines.length !== 1 ? `has ${lines.length} ticks` : undefined;
  }
  const faults = runs.flatMap((run) => {
    const fault = faultOf(run);
    return fault ? `Run ${run.id} of ${run.task} ${fault}` : [];
  });
  return { faults, notes: [`Runs: ${ledger.tally('runs')}`] };
}
