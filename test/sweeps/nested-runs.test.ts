// Random graphs of groups, includes and child runs, each run once whole and then once for every write that a crash could follow.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerApproval, executeWorkflow, hydrateResumableRun } from '../../src/main/library.ts';
import { runs } from '../support/seed.ts';
import { flow, libraryBox, statesOf } from '../support/workflows.ts';

const GATED = [
  { id: 'gate', approval: { message: 'Go on?' } },
  { id: 'after', depends_on: ['gate'], prompt: '$WORKFLOW_ID $INPUTS.name' },
];
const BODIES = {
  works: (id: string) => ({ prompt: `$WORKFLOW_ID ${id}` }),
  fails: () => ({ prompt: 'fails' }),
  group: (id: string) => ({
    loop_group: {
      until: 'DONE',
      max_iterations: 2,
      nodes: [
        { id: 'gate', approval: { message: 'Go on?' } },
        { id: 'step', depends_on: ['gate'], prompt: `$WORKFLOW_ID ${id} $LOOP_PREV.step.output` },
      ],
    },
  }),
  include: (id: string) => ({ include: 'gated', with: { name: id } }),
  child: (id: string) => ({ workflow: 'gated', with: { name: id } }),
  fanOut: () => ({ workflow: 'gated', fan_out: { items: '$INPUTS.items', as: 'name' } }),
};

const graphs = fc
  .array(
    fc.record({
      body: fc.constantFrom(...Object.keys(BODIES)),
      link: fc.option(fc.nat(2)),
      trigger_rule: fc.constantFrom('all_success', 'all_done'),
    }),
    {
      minLength: 2,
      maxLength: 3,
    },
  )
  .map((drafts) =>
    drafts.map(({ body, link, trigger_rule }, index) => ({
      id: `n${index}`,
      depends_on: index === 0 || link === null ? [] : [`n${link % index}`],
      trigger_rule,
      ...BODIES[body](`n${index}`),
    })),
  );

async function runToTheEnd(box, nodes, allowed = Number.POSITIVE_INFINITY) {
  let writes = 0;
  let runId = '';
  const dying =
    (write: string) =>
    (...args) =>
      ++writes > allowed ? Promise.reject(new Error('crashed')) : box.store[write](...args);
  async function prompt(text: string, turn) {
    if (text === 'fails') throw new Error('no');
    turn.onText(text.endsWith('worked') ? 'DONE' : 'worked');
  }
  const healthy = {
    ...box.deps,
    agents: { ...box.deps.agents, open: async () => ({ id: 'session', prompt, close: async () => {} }) },
    onEvent: (_event, id: string) => {
      runId ||= id;
    },
  };
  let deps = { ...healthy, store: { ...box.store, append: dying('append'), create: dying('create') } };
  let step = () => executeWorkflow(deps, flow(nodes), { cwd: box.repo.root, inputs: { items: ['a', 'b'] } });
  for (;;) {
    const run = await step().catch((error) => {
      if (error.message !== 'crashed') throw error;
    });
    if (!run) {
      deps = healthy;
      step = async () => (await hydrateResumableRun(deps, runId))?.resume() ?? box.store.getWorkflowRun(runId);
    } else if (run.status === 'paused')
      step = () => answerApproval(deps, runId, { nodeId: run.approvals[0].nodeId, decision: 'approve' });
    else return { run, writes };
  }
}

/** The completions in a run and its children, each of which must follow an approval of its gate. */
async function completions(box, run): Promise<string[]> {
  const seen: string[] = [];
  const approved = new Set<string>();
  for (const { type, nodeId } of await box.store.readEvents(run.runId, 0, false)) {
    if (type === 'approval_received') approved.add(nodeId);
    if (type !== 'node_completed') continue;
    seen.push(nodeId.endsWith('gate') && !approved.delete(nodeId) ? `${nodeId}, unapproved` : nodeId);
  }
  for (const [id, { children = [] }] of Object.entries(run.nodes)) {
    for (const child of children)
      seen.push(...(await completions(box, await box.store.getWorkflowRun(child))).map((own) => `${id}/${own}`));
  }
  return seen.sort();
}

test('after a crash at any write the same nodes complete as often, and no child is left behind', async () => {
  const box = await libraryBox();
  box.save(GATED, { name: 'gated' });
  await fc.assert(
    fc.asyncProperty(graphs, async (nodes) => {
      const whole = await runToTheEnd(box, nodes);
      const expected = [whole.run.status, statesOf(whole.run), await completions(box, whole.run)];
      expect(expected.join()).not.toContain('unapproved');
      for (let allowed = 1; allowed < whole.writes; allowed++) {
        const { run } = await runToTheEnd(box, nodes, allowed);
        expect([run.status, statesOf(run), await completions(box, run)]).toEqual(expected);
        expect(await box.store.list({ statuses: ['running', 'paused', 'interrupted'] })).toEqual([]);
      }
    }),
    { numRuns: runs(6) },
  );
});
