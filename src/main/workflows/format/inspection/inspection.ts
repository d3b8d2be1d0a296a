// What a valid workflow still needs from the machine: its command files, scripts, runtimes and agents.

import { messageOf } from '../../../../shared/errors.ts';
import { isInlineScript } from '../../../../shared/run/kinds/descriptors.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import {
  callsAgent,
  getCommandFile,
  getOptions,
  getResumedNodeId,
  isAiNode,
} from '../../../../shared/run/kinds/node.ts';
import { findProgram } from '../../../platform/processes/find-program.ts';
import { listReadNodeIds } from '../definition/node-references.ts';
import { createUpstreamCheck, findVertex, getGraph, type LinkedDefinition, type Vertex } from '../graph/graph.ts';
import { findScript, type Runtime, readCommand } from '../loading/commands-and-scripts.ts';
import { getOwnFolders } from '../loading/search-paths.ts';
import type { WorkflowSettings } from '../loading/settings.ts';
import { findReferences } from '../syntax/references.ts';
import { describeUndeclaredRead } from '../validation/checks.ts';
import { type AgentInspection, inspectAgents } from './agent-inspection.ts';
import { chooseAgent } from './models.ts';
import { compileFormat } from './output-format.ts';
import { findScheduleProblem } from './schedule.ts';

export interface InspectionContext {
  settings: WorkflowSettings;
  commands: string[];
  scripts: string[];
  agents: Parameters<typeof inspectAgents>[3];
  tools?: { findRefusal(name: string): Promise<string | undefined> };
  /** Where programs are looked for. */
  searchPath?: string;
}

export interface WorkflowInspection extends AgentInspection {
  /** A node fails if the run reaches it. */
  faults: string[];
  /** By node: the ids whose outputs its command file reads. */
  commandReads: [id: string, reads: string[]][];
}

export const INSTALL_ADVICE: Record<Runtime, string> = {
  bun: 'Install it with `npm install -g bun`, or see https://bun.sh',
  uv: 'Install it with `pipx install uv`, or see https://docs.astral.sh/uv',
};

export async function inspectWorkflow(
  linked: LinkedDefinition,
  context: InspectionContext,
): Promise<WorkflowInspection> {
  const { workflow } = linked;
  const graph = getGraph(linked);
  const all = [...graph.vertices.values()];
  const filterVertices = (wanted: (node: ParsedNode) => unknown) => all.filter(({ node }) => wanted(node));
  const found: WorkflowInspection = {
    ...(await inspectAgents(workflow, filterVertices(callsAgent), context.settings, context.agents)),
    faults: [],
    commandReads: [],
  };
  found.warnings = [...(context.settings.warnings ?? []), ...found.warnings];
  async function checkEach(
    vertices: Vertex[],
    problems: string[],
    check: (vertex: Vertex, warn: (message: string) => void) => unknown,
  ) {
    for (const vertex of vertices) {
      const about = (message: string) => `${workflow.name}: node '${vertex.id}': ${message}`;
      try {
        await check(vertex, (message) => found.warnings.push(about(message)));
      } catch (error) {
        problems.push(about(messageOf(error)));
      }
    }
  }

  let isUpstream: ReturnType<typeof createUpstreamCheck> | undefined;
  await checkEach(filterVertices(getCommandFile), found.faults, (vertex, warn) => {
    const text = readCommand(
      getCommandFile(vertex.node) ?? '',
      getOwnFolders(vertex.source.packageFolder, context).commands,
    );
    const reads = listReadNodeIds(findReferences(text));
    found.commandReads.push([vertex.id, reads]);
    isUpstream ??= createUpstreamCheck(graph);
    for (const id of reads) {
      const source = findVertex(vertex.names, id);
      if (!source) warn(`its command file reads $${id}.output, but there is no node '${id}'`);
      else if (!isUpstream(vertex, source)) warn(`its command file ${describeUndeclaredRead(id)}`);
    }
  });

  const checkedRuntimes = new Set<Runtime>();
  await checkEach(all, found.faults, ({ node, source }, warn) => {
    if (node.kind !== 'script') return;
    const { script, runtime = 'bun' } = node;
    if (!checkedRuntimes.has(runtime)) {
      checkedRuntimes.add(runtime);
      if (!findProgram(runtime, context.searchPath)) warn(`${runtime} is not on PATH. ${INSTALL_ADVICE[runtime]}`);
    }
    if (!isInlineScript(script)) findScript(script, runtime, getOwnFolders(source.packageFolder, context).scripts);
  });

  await checkEach(
    filterVertices((node) => getOptions(node).output_format && isAiNode(node)),
    found.refusals,
    ({ node }) => compileFormat(getOptions(node).output_format ?? {}),
  );

  await checkEach(filterVertices(getResumedNodeId), found.refusals, (vertex) => {
    const getAgent = ({ node, defaults }: Vertex) =>
      chooseAgent(node, defaults, context.settings, context.agents.roster().defaultAgent).provider;
    const source = findVertex(vertex.names, getResumedNodeId(vertex.node) ?? '') ?? vertex;
    if (getAgent(source) !== getAgent(vertex))
      throw new Error(
        `context: '${source.id}' talks to the agent '${getAgent(source)}', so '${getAgent(vertex)}' cannot resume its session`,
      );
  });

  await checkEach(all, found.refusals, async ({ node }) => {
    if (node.kind !== 'tool') return;
    const refusal = context.tools
      ? await context.tools.findRefusal(node.tool.trim())
      : 'tool nodes run only in Tarmac itself';
    if (refusal) throw new Error(refusal);
  });

  const scheduleFault = workflow.schedule && (await findScheduleProblem(workflow.schedule));
  if (scheduleFault) found.refusals.push(`${workflow.name}: schedule: ${scheduleFault}`);
  return found;
}
