// Random graphs, each run once whole and then once for every event that a crash could follow.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerApproval, executeWorkflow, hydrateResumableRun } from '../../src/main/library.ts';
import { runs } from '../support/seed.ts';
import { flow, libraryBox, statesOf } from '../support/workflows.ts';

const RULES = ['all_success', 'all_success', 'one_success', 'none_failed_min_one_success', 'all_done'];
const BODIES = {
  works: (id: string) => ({ prompt: `${id} works` }),
  fails: (id: string) => ({ prompt: `${id} fails` }),
  loops: (id: string) => ({ loop: { prompt: `${id} loops $LOOP_PREV_OUTPUT`, until: 'DONE', max_iterations: 3 } }),
  gate: () => ({ approval: { message: 'Go on?' } }),
  reworked: (id: string) => ({ approval: { message: 'Go on?', on_reject: { prompt: `${id} reworks` } } }),
};

const graphs = fc
  .array(
    fc.record({
      body: fc.constantFrom('works', 'works', 'gate', 'reworked', 'loops', 'fails'),
      links: fc.uniqueArray(fc.nat(5), { maxLength: 3 }),
      trigger_rule: fc.constantFrom(...RULES),
      condition: fc.constantFrom(undefined, undefined, undefined, '==', '!='),
    }),
    { minLength: 2, maxLength: 6 },
  )
  .map((drafts) =>
    drafts.map(({ body, links, trigger_rule, condition }, index) => {
      const depends_on = index === 0 ? [] : [...new Set(links.map((link) => `n${link % index}`))];
      const when = condition && depends_on[0] && `$${depends_on[0]}.output ${condition} 'worked'`;
      return { id: `n${index}`, depends_on, trigger_rule, ...(when && { when }), ...BODIES[body](`n${index}`) };
    }),
  );

/** Takes the first `allowed` events, even if that splits a batch as a torn write would, and then nothing more. */
function dyingAfter(store, allowed: number) {
  return {
    ...store,
    async append(runId: string, events) {
      const fitting = events.filter(({ seq }) => seq <= allowed);
      if (fitting.length === events.length) return store.append(runId, events);
      if (fitting.length > 0) await store.append(runId, fitting);
      throw new Error('crashed');
    },
  };
}

async function runToTheEnd(box, nodes, crashAfter = Number.POSITIVE_INFINITY) {
  const faults: string[] = [];
  let runId = '';
  const events = () => box.store.readEvents(runId, 0, true);
  const answers = async (id: string) =>
    (await events()).filter(({ type, nodeId }) => type === 'approval_received' && nodeId === id);

  /** The agent checks the stored log at the moment that it is asked to work. */
  async function prompt(text: string, turn) {
    const [id, verb, previous] = text.split(' ');
    const stored = await events();
    const happened = (type: string, node: string) => stored.some((one) => one.type === type && one.nodeId === node);
    if (happened('node_completed', id)) faults.push(`${id} ran after it had completed`);
    if (!happened('node_started', id)) faults.push(`${id} ran before its start was stored`);
    for (const gate of nodes.find((node) => node.id === id).depends_on) {
      const asks = nodes.find((node) => node.id === gate).approval;
      const passed = happened('node_skipped', gate) || happened('node_failed', gate);
      if (asks && !passed && (await answers(gate)).at(-1)?.data.decision !== 'approve')
        faults.push(`${id} ran before ${gate} was approved`);
    }
    if (verb === 'fails') throw new Error('no');
    turn.onText(verb === 'loops' ? (previous ? 'DONE' : 'again') : 'worked');
  }

  const healthy = {
    ...box.deps,
    agents: { ...box.deps.agents, open: async () => ({ id: 'session', prompt, close: async () => {} }) },
    onEvent: (_event, id: string) => {
      runId = id;
    },
  };
  let deps = { ...healthy, store: dyingAfter(box.store, crashAfter) };
  let step = () => executeWorkflow(deps, flow(nodes), { cwd: box.repo.root });
  for (;;) {
    const run = await step().catch((error) => {
      if (error.message !== 'crashed') throw error;
    });
    if (!run) {
      deps = healthy;
      step = async () => (await hydrateResumableRun(deps, runId))?.resume() ?? box.store.getWorkflowRun(runId);
    } else if (run.status === 'paused') {
      const { nodeId, revisable } = run.approvals[0];
      const decision = revisable && (await answers(nodeId)).length === 0 ? 'reject' : 'approve';
      step = () => answerApproval(deps, runId, { nodeId, decision });
    } else return { faults, run, events: await events() };
  }
}

test('after a crash at any event no completed node runs twice, none passes its gate, and the end is the same', async () => {
  const box = await libraryBox();
  await fc.assert(
    fc.asyncProperty(graphs, async (nodes) => {
      const whole = await runToTheEnd(box, nodes);
      expect(whole.faults).toEqual([]);
      for (let crashAfter = 1; crashAfter < whole.events.length; crashAfter++) {
        const { faults, run, events } = await runToTheEnd(box, nodes, crashAfter);
        const completions = events.filter(({ type }) => type === 'node_completed').map(({ nodeId }) => nodeId);
        expect(faults).toEqual([]);
        expect(completions).toEqual([...new Set(completions)]);
        expect([run.status, statesOf(run)]).toEqual([whole.run.status, statesOf(whole.run)]);
      }
    }),
    { numRuns: runs(25) },
  );
});
