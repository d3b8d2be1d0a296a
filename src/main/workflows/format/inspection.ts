// What a valid workflow still needs from the machine: its command files, scripts, runtimes and agents.
import which from 'which';
import { messageOf } from '../../../shared/errors.ts';
import { type AgentInspection, inspectAgents } from './agent-inspection.ts';
import { strayWarning } from './checks.ts';
import { ancestry } from './layers.ts';
import { findScript, type Runtime, readCommand } from './named-files.ts';
import { nodesReadIn } from './node-references.ts';
import { compileFormat } from './output-format.ts';
import {
  callsAgent,
  commandOf,
  type DagNode,
  isAiNode,
  isInlineScript,
  isScriptNode,
  type WorkflowDefinition,
} from './schema.ts';
import type { WorkflowSettings } from './settings.ts';

export interface Surroundings {
  settings: WorkflowSettings;
  commands: string[];
  scripts: string[];
  agents: Parameters<typeof inspectAgents>[3];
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

export async function inspect(workflow: WorkflowDefinition, around: Surroundings): Promise<Inspection> {
  const callers = workflow.nodes.filter(callsAgent).map((node) => ({ id: node.id, node, defaults: workflow }));
  const found: Inspection = {
    ...(await inspectAgents(workflow, callers, around.settings, around.agents)),
    faults: [],
    commandReads: [],
  };
  const about = (node: DagNode, message: string) => `${workflow.name}: node '${node.id}': ${message}`;
  async function each(
    nodes: DagNode[],
    problems: string[],
    check: (node: DagNode, warn: (message: string) => void) => unknown,
  ) {
    for (const node of nodes) {
      try {
        await check(node, (message) => found.warnings.push(about(node, message)));
      } catch (error) {
        problems.push(about(node, messageOf(error)));
      }
    }
  }

  const withCommands = workflow.nodes.filter(commandOf);
  const dependsOn = ancestry(withCommands.length > 0 ? workflow.nodes : []);
  const ids = new Set(workflow.nodes.map(({ id }) => id));
  await each(withCommands, found.faults, (node, warn) => {
    const reads = nodesReadIn(readCommand(commandOf(node) ?? '', around.commands));
    found.commandReads.push([node.id, reads]);
    for (const id of reads) {
      if (!ids.has(id)) warn(`its command file reads $${id}.output, but there is no node '${id}'`);
      else if (!dependsOn(node.id, id)) warn(`its command file ${strayWarning(id)}`);
    }
  });

  const checkedRuntimes = new Set<Runtime>();
  await each(workflow.nodes.filter(isScriptNode), found.faults, ({ script = '', runtime = 'bun' }, warn) => {
    if (!checkedRuntimes.has(runtime)) {
      checkedRuntimes.add(runtime);
      if (!which.sync(runtime, { path: around.searchPath, nothrow: true }))
        warn(`${runtime} is not on PATH. ${INSTALL_ADVICE[runtime]}`);
    }
    if (!isInlineScript(script)) findScript(script, runtime, around.scripts);
  });

  await each(workflow.nodes, found.refusals, async (node) => {
    if (node.output_format && isAiNode(node)) await compileFormat(node.output_format);
  });
  return found;
}
