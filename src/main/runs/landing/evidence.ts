// What led up to a question, gathered the same way for any workflow.

import { z } from 'zod';
import type { Evidence } from '../../../shared/operations/landing.ts';
import { getDescriptor, isAiNode } from '../../../shared/run/kinds/node.ts';
import type { NodeProgress } from '../../../shared/run/state.ts';
import { createUpstreamCheck, getGraph, parseJson, type Vertex } from '../../workflows/index.ts';
import type { RunsContext } from '../context/context.ts';
import { truncateOutput } from '../context/truncate-output.ts';
import { type AskingNode, findAskingNodes, listGateAnswers } from './asking-nodes.ts';
import { readArtifacts, readGateFiles } from './gate-files.ts';
import { findSkippedOnApproval } from './skipped-on-approval.ts';

/** A node that fails stops the work, so one that runs a check and lets the run go on reports it in this form. */
const reportedCheckSchema = () => z.object({ exit_code: z.int().nullable(), output: z.string() });

function toCheck(runId: string, nodeId: string, { state, output, error }: NodeProgress): Evidence['checks'][number] {
  const reported = reportedCheckSchema().safeParse(parseJson(output)).data;
  if (reported) {
    const { exit_code: exitCode } = reported;
    const checkState = exitCode === null ? 'skipped' : exitCode === 0 ? 'completed' : 'failed';
    return {
      nodeId,
      state: checkState,
      exitCode: exitCode ?? undefined,
      output: truncateOutput(reported.output, runId),
    };
  }
  const failedWith = error?.match(/^\S+ ended with exit (\d+)/)?.[1];
  const exitCode = state === 'completed' ? 0 : failedWith === undefined ? undefined : Number(failedWith);
  return { nodeId, state, exitCode, output: truncateOutput(output, runId), error };
}

/** The evidence around one asking node. Its `plan` has the newest text first. */
function gatherNodeEvidence({ run: { record, state }, nodeId }: AskingNode, artifacts: Evidence['plan']) {
  const graph = getGraph(record);
  const dependsOn = createUpstreamCheck(graph);
  const own = graph.vertices.get(nodeId);
  // A group's body comes before all that the group does, its own question between iterations included.
  const precedes = (earlier: Vertex | undefined, later: Vertex | undefined): boolean =>
    !!earlier &&
    !!later &&
    (dependsOn(later, earlier) || earlier.level.group === later || precedes(earlier.level.group, later));
  const steps = [...graph.vertices.values()].flatMap((vertex) => {
    const progress = state.nodes.get(vertex.id);
    return progress ? { vertex, id: vertex.id, progress } : [];
  });
  const answers = steps.filter(({ vertex }) => isAiNode(vertex.node));
  const skipped = own && findSkippedOnApproval(own);
  const isSkipped = (vertex: Vertex | undefined): boolean =>
    !!vertex && (!!skipped?.has(vertex.id) || isSkipped(vertex.level.group));
  const { rejections, rework = '', lastIteration } = state.nodes.get(nodeId) ?? {};

  return {
    plan: [
      { title: `Revision ${rejections}`, text: rework },
      { title: `Iteration ${lastIteration?.iteration}`, text: lastIteration?.output ?? '' },
      // In a loop that has reached the gate again: what agents did after the previous answer.
      ...answers
        .filter(({ vertex }) => precedes(own, vertex))
        .map(({ id, progress }) => ({ title: id, text: progress.previous?.output ?? '' })),
      ...artifacts,
      ...answers
        .filter(({ vertex }) => precedes(vertex, own))
        .map(({ id, progress }) => ({ title: id, text: progress.output })),
    ],
    checks: steps
      .filter(({ vertex }) => getDescriptor(vertex.node.kind).activity === 'process' && precedes(vertex, own))
      .map(({ id, progress }) => toCheck(record.id, id, progress)),
    next: steps.filter(({ vertex }) => !vertex.body && precedes(own, vertex) && !isSkipped(vertex)).map(({ id }) => id),
  };
}

export async function gatherEvidence(runs: RunsContext, runId: string, nodeId: string): Promise<Evidence> {
  const chain = await findAskingNodes(runs, runId, nodeId);
  const [asker] = chain;
  const { artifacts, ...changed } = await readGateFiles(runs, asker);
  const parts = chain.map((link) =>
    gatherNodeEvidence(link, link === asker ? artifacts : readArtifacts(runs, link.run)),
  );
  const seen = new Set(['']);
  return {
    plan: parts.flatMap(({ plan }) => plan).filter(({ text }) => !seen.has(text.trim()) && seen.add(text.trim())),
    ...changed,
    round: listGateAnswers(asker.run.state, asker.nodeId).length + 1,
    checks: parts.flatMap(({ checks }) => checks),
    next: parts.flatMap(({ next }) => next),
  };
}
