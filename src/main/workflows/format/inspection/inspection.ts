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
import { nodesReadIn } from '../definition/node-references.ts';
import { graphOf, type Linked, upstreamIn, type Vertex, vertexNamed } from '../graph/graph.ts';
import { findScript, type Runtime, readCommand } from '../loading/commands-and-scripts.ts';
import { ownPlaces } from '../loading/search-paths.ts';
import type { WorkflowSettings } from '../loading/settings.ts';
import { referencesIn } from '../syntax/references.ts';
import { strayWarning } from '../validation/checks.ts';
import { type AgentInspection, inspectAgents } from './agent-inspection.ts';
import { chooseAgent } from './models.ts';
import { compileFormat } from './output-format.ts';
import { scheduleProblem } from './schedule.ts';

export interface Surroundings {
  settings: WorkflowSettings;
  commands: string[];
  scripts: string[];
  agents: Parameters<typeof inspectAgents>[3];
  tools?: { objection(name: string): Promise<string | undefined> };
  /** Where programs are looked for. */
  searchPath?: string;
}

export interface Inspection extends AgentInspection {
  /** A node fails if the run reaches it. */
  faults: string[];
  /** By node: the ids whose outputs its command file reads. */
  commandReads: [id: string, reads: string[]][];
}

export const INSTALL_ADVICE: Record<Runtime, string> = {
  bun: 'Install it with `npm install -g bun`, or see https://bun.sh',
  uv: 'Install it with `pipx install uv`, or see https://docs.astral.sh/uv',
};

export async function inspect(linked: Linked, around: Surroundings): Promise<Inspection> {
  const { workflow } = linked;
  const graph = graphOf(linked);
  const all = [...graph.vertices.values()];
  const those = (wanted: (node: ParsedNode) => unknown) => all.filter(({ node }) => wanted(node));
  const found: Inspection = {
    ...(await inspectAgents(workflow, those(callsAgent), around.settings, around.agents)),
    faults: [],
    commandReads: [],
  };
  found.warnings = [...(around.settings.warnings ?? []), ...found.warnings];
  async function each(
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

  let isUpstream: ReturnType<typeof upstreamIn> | undefined;
  await each(those(getCommandFile), found.faults, (vertex, warn) => {
    const text = readCommand(
      getCommandFile(vertex.node) ?? '',
      ownPlaces(vertex.source.packageFolder, around).commands,
    );
    const reads = nodesReadIn(referencesIn(text));
    found.commandReads.push([vertex.id, reads]);
    isUpstream ??= upstreamIn(graph);
    for (const id of reads) {
      const source = vertexNamed(vertex.names, id);
      if (!source) warn(`its command file reads $${id}.output, but there is no node '${id}'`);
      else if (!isUpstream(vertex, source)) warn(`its command file ${strayWarning(id)}`);
    }
  });

  const checkedRuntimes = new Set<Runtime>();
  await each(all, found.faults, ({ node, source }, warn) => {
    if (node.kind !== 'script') return;
    const { script, runtime = 'bun' } = node;
    if (!checkedRuntimes.has(runtime)) {
      checkedRuntimes.add(runtime);
      if (!findProgram(runtime, around.searchPath)) warn(`${runtime} is not on PATH. ${INSTALL_ADVICE[runtime]}`);
    }
    if (!isInlineScript(script)) findScript(script, runtime, ownPlaces(source.packageFolder, around).scripts);
  });

  await each(
    those((node) => getOptions(node).output_format && isAiNode(node)),
    found.refusals,
    ({ node }) => compileFormat(getOptions(node).output_format ?? {}),
  );

  await each(those(getResumedNodeId), found.refusals, (vertex) => {
    const agentOf = ({ node, defaults }: Vertex) =>
      chooseAgent(node, defaults, around.settings, around.agents.roster().defaultAgent).provider;
    const source = vertexNamed(vertex.names, getResumedNodeId(vertex.node) ?? '') ?? vertex;
    if (agentOf(source) !== agentOf(vertex))
      throw new Error(
        `context: '${source.id}' talks to the agent '${agentOf(source)}', so '${agentOf(vertex)}' cannot resume its session`,
      );
  });

  await each(all, found.refusals, async ({ node }) => {
    if (node.kind !== 'tool') return;
    const objection = around.tools
      ? await around.tools.objection(node.tool.trim())
      : 'tool nodes run only in Tarmac itself';
    if (objection) throw new Error(objection);
  });

  const scheduleFault = workflow.schedule && (await scheduleProblem(workflow.schedule));
  if (scheduleFault) found.refusals.push(`${workflow.name}: schedule: ${scheduleFault}`);
  return found;
}
