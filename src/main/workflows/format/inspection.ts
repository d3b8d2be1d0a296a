// What a valid workflow still needs from the machine: its command files, scripts, runtimes and agents.

import { messageOf } from '../../../shared/errors.ts';
import { findProgram } from '../../platform/processes/find-program.ts';
import { type AgentInspection, inspectAgents } from './agent-inspection.ts';
import { strayWarning } from './checks.ts';
import { graphOf, type Linked, upstreamIn, type Vertex, vertexNamed } from './graph.ts';
import { chooseAgent } from './models.ts';
import { findScript, type Runtime, readCommand } from './named-files.ts';
import { nodesReadIn } from './node-references.ts';
import { compileFormat } from './output-format.ts';
import { ownPlaces } from './places.ts';
import { referencesIn } from './references.ts';
import { scheduleProblem } from './schedule.ts';
import { callsAgent, commandOf, type DagNode, isAiNode, isInlineScript, isScriptNode, resumedNode } from './schema.ts';
import type { WorkflowSettings } from './settings.ts';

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
  const those = (wanted: (node: DagNode) => unknown) => all.filter(({ node }) => wanted(node));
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
  await each(those(commandOf), found.faults, (vertex, warn) => {
    const text = readCommand(commandOf(vertex.node) ?? '', ownPlaces(vertex.source.packageFolder, around).commands);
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
  await each(those(isScriptNode), found.faults, ({ node: { script = '', runtime = 'bun' }, source }, warn) => {
    if (!checkedRuntimes.has(runtime)) {
      checkedRuntimes.add(runtime);
      if (!findProgram(runtime, around.searchPath)) warn(`${runtime} is not on PATH. ${INSTALL_ADVICE[runtime]}`);
    }
    if (!isInlineScript(script)) findScript(script, runtime, ownPlaces(source.packageFolder, around).scripts);
  });

  await each(
    those((node) => node.output_format && isAiNode(node)),
    found.refusals,
    ({ node }) => compileFormat(node.output_format ?? {}),
  );

  await each(those(resumedNode), found.refusals, (vertex) => {
    const agentOf = ({ node, defaults }: Vertex) =>
      chooseAgent(node, defaults, around.settings, around.agents.roster().defaultAgent).provider;
    const source = vertexNamed(vertex.names, resumedNode(vertex.node) ?? '') ?? vertex;
    if (agentOf(source) !== agentOf(vertex))
      throw new Error(
        `context: '${source.id}' talks to the agent '${agentOf(source)}', so '${agentOf(vertex)}' cannot resume its session`,
      );
  });

  await each(
    those(({ tool }) => tool?.trim()),
    found.refusals,
    async ({ node: { tool = '' } }) => {
      const objection = around.tools
        ? await around.tools.objection(tool.trim())
        : 'tool nodes run only in Tarmac itself';
      if (objection) throw new Error(objection);
    },
  );

  const scheduleFault = workflow.schedule && (await scheduleProblem(workflow.schedule));
  if (scheduleFault) found.refusals.push(`${workflow.name}: schedule: ${scheduleFault}`);
  return found;
}
