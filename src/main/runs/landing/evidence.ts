import fs from 'node:fs';
import path from 'node:path';
import { messageOf, TarmacError } from '../../../shared/errors.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { readText, unlessMissing } from '../../platform/files.ts';
import type { Home } from '../../platform/home.ts';
import { ancestry, foldersOf, isAiNode, kindOf, type Run } from '../../workflows/index.ts';
import { cutOutput } from '../outputs.ts';

type Evidence = OutputOf<'get_evidence'>;

function markdownArtifacts(folder: string): Evidence['plan'] {
  const names = (unlessMissing(() => fs.readdirSync(folder)) ?? []).filter((name) => /\.md$/i.test(name)).sort();
  return names.map((title) => {
    try {
      return { title, text: readText(path.join(folder, title)) ?? '' };
    } catch (error) {
      return { title, text: `This file cannot be shown: ${messageOf(error)}` };
    }
  });
}

/** What led up to a node, gathered the same way for any workflow. The newest word comes first. */
export function evidenceFor(home: Home, { record, state }: Run, nodeId: string): Evidence {
  const own = state.nodes.get(nodeId);
  if (!own) throw new TarmacError('not_found', `The run has no node '${nodeId}'`);
  const { nodes } = record.workflow;
  const dependsOn = ancestry(nodes);
  const upstream = nodes
    .filter(({ id }) => dependsOn(nodeId, id))
    .map((node) => ({ node, ...state.nodes.get(node.id) }));

  const plan = [
    { title: `Revision ${own.rejections}`, text: own.rework ?? '' },
    { title: `Iteration ${own.lastIteration?.iteration}`, text: own.lastIteration?.output ?? '' },
    ...markdownArtifacts(foldersOf(home, record.id).artifacts),
    ...upstream.filter(({ node }) => isAiNode(node)).map(({ node, output = '' }) => ({ title: node.id, text: output })),
  ];
  return {
    plan: plan.filter(
      ({ text }, index) => text.trim() && plan.findIndex((other) => other.text.trim() === text.trim()) === index,
    ),
    checks: upstream
      .filter(({ node }) => ['bash', 'script'].includes(kindOf(node)))
      .map(({ node, state = 'pending', output = '', error }) => ({
        nodeId: node.id,
        state,
        output: cutOutput(output, record.id),
        error,
      })),
    next: nodes.filter(({ id }) => dependsOn(id, nodeId)).map(({ id }) => id),
  };
}
