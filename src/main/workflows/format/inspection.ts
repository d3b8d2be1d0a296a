// What a valid workflow still needs from the machine: its command files, scripts, runtimes and agents.
import which from 'which';
import { messageOf } from '../../../shared/errors.ts';
import { strayWarning } from './checks.ts';
import { ancestry } from './layers.ts';
import { chooseAgent } from './models.ts';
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

export interface AgentRoster {
  names: string[];
  defaultAgent?: string;
  /** How to add an agent. */
  advice: string;
}

export interface Surroundings {
  settings: WorkflowSettings;
  commands: string[];
  scripts: string[];
  roster(): AgentRoster;
  /** Where programs are looked for. */
  searchPath?: string;
}

export interface Inspection {
  /** No run can start. */
  refusals: string[];
  /** A node fails if the run reaches it. */
  faults: string[];
  warnings: string[];
  /** Set if a node calls an agent and none is chosen. The file is sound, but no run can start. */
  agentless?: string;
  /** By node: the ids whose outputs its command file reads. */
  commandReads: [id: string, reads: string[]][];
}

export const INSTALL_ADVICE: Record<Runtime, string> = {
  bun: 'Install it with `npm install -g bun`, or see https://bun.sh',
  uv: 'Install it with `pipx install uv`, or see https://docs.astral.sh/uv',
};

export async function inspect(workflow: WorkflowDefinition, around: Surroundings): Promise<Inspection> {
  const found: Inspection = { refusals: [], faults: [], warnings: [], commandReads: [] };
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

  let roster: AgentRoster | undefined;
  await each(workflow.nodes.filter(callsAgent), found.refusals, async (node, warn) => {
    roster ??= around.roster();
    const { provider, warning } = chooseAgent(node, workflow, around.settings, roster.defaultAgent);
    if (warning) warn(warning);
    if (provider === undefined) found.agentless ??= about(node, `needs an agent, and none is chosen. ${roster.advice}`);
    else if (!roster.names.includes(provider))
      throw new Error(`the provider '${provider}' names no agent. ${roster.advice}`);
    if (node.output_format && isAiNode(node)) await compileFormat(node.output_format);
  });
  return found;
}
