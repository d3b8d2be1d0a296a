// Looks up what a workflow includes, and finds what is wrong only once its blocks are in place.

import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import {
  getBindings,
  getCommandFile,
  getResumedNodeId,
  parseNodesDeeply,
  takesPlainObjects,
} from '../../../../shared/run/kinds/node.ts';
import { MAX_INCLUDE_DEPTH } from '../../../../shared/run/limits.ts';
import { bindInputs } from '../definition/inputs.ts';
import { findBindingReferences, findNodeReferences, findRepetitionReferences } from '../definition/node-references.ts';
import type { WorkflowDefinition } from '../definition/schema.ts';
import {
  type Graph,
  getGraph,
  type Include,
  type LinkedDefinition,
  type NodeSite,
  type WorkflowBlock,
} from '../graph/graph.ts';
import { findReferences, type Reference } from '../syntax/references.ts';
import { isRequiredBoolean, NOT_A_REQUIRED_BOOLEAN } from '../validation/field-checks.ts';
import type { ParsedWorkflow } from '../validation/parse.ts';
import { readCommand } from './commands-and-scripts.ts';
import { type DiscoveredFiles, discoverWorkflowFiles, lookUpWorkflow } from './discovery.ts';
import {
  getCommandFolders,
  getOwnFolders,
  getSettingsFiles,
  getWorkflowFolders,
  type SearchScope,
} from './search-paths.ts';
import { readWorkflowSettings } from './settings.ts';

export type LinkedWorkflow = ParsedWorkflow & Pick<LinkedDefinition, 'blocks'>;

const DROPPED_FIELDS = ['worktree', 'container', 'evidence_policy', 'mutates_checkout'] as const;

const invalid = (message: string) => new TarmacError('invalid_workflow', message);

function collectBlocks(top: WorkflowDefinition, scope: SearchScope, warnings: string[]): Map<string, WorkflowBlock> {
  const blocks = new Map<string, WorkflowBlock>();
  const walked = new Set<string>();

  function loadBlock(name: string): WorkflowBlock {
    const found = lookUpWorkflow(name, getWorkflowFolders(scope));
    if (!found) throw invalid(`there is no workflow '${name}' to include`);
    const { workflow, packageFolder, errors } = found;
    if (!workflow) throw invalid(`the included workflow '${name}' is invalid: ${errors.join('\n')}`);
    warnings.push(...found.warnings);
    for (const field of DROPPED_FIELDS.filter((key) => key in workflow))
      warnings.push(`${top.name}: the ${field} of '${workflow.name}' is dropped where that is included`);
    return { workflow, packageFolder };
  }

  function walk(workflow: WorkflowDefinition, chain: string[]): void {
    for (const node of parseNodesDeeply(workflow.nodes)) {
      if (node.kind !== 'include') continue;
      const name = node.include.trim();
      try {
        const block = blocks.get(name) ?? loadBlock(name);
        blocks.set(name, block);
        const longer = [...chain, block.workflow.name];
        if (chain.includes(block.workflow.name)) throw invalid(`the includes make a cycle: ${longer.join(' → ')}`);
        if (chain.length > MAX_INCLUDE_DEPTH)
          throw invalid(`includes nest deeper than the limit of ${MAX_INCLUDE_DEPTH}: ${longer.join(' → ')}`);
        bindInputs(block.workflow, getBindings(node));
        // Each block once at each depth, or many includes of many would take exponential time.
        const visit = `${chain.length} ${name}`;
        if (!walked.has(visit)) walk(block.workflow, longer);
        walked.add(visit);
      } catch (error) {
        throw invalid(`node '${node.id}': ${messageOf(error)}`);
      }
    }
  }
  walk(top, [top.name]);
  return blocks;
}

function checkInputsGiven({ node, within }: NodeSite, references: Reference[], own: object = {}): void {
  if (!within) return;
  const bindings = getBindings(within.node);
  for (const reference of references) {
    if (reference.kind !== 'input' || Object.hasOwn(own, reference.name) || Object.hasOwn(bindings, reference.name))
      continue;
    const declared = within.block.workflow.inputs?.[reference.name];
    if (declared?.default === undefined || declared.required)
      throw invalid(
        `'${node.id}' uses the input '${reference.name}', which the include '${within.node.id}' does not give`,
      );
  }
}

function checkBlocks({ vertices }: Graph, scope: SearchScope): void {
  const shared = { commands: getCommandFolders(scope, readWorkflowSettings(getSettingsFiles(scope))), scripts: [] };
  const includes = new Set<Include>();
  for (const vertex of vertices.values()) {
    const { id, node, source, within, level, guards } = vertex;
    for (const include of guards) includes.add(include);
    if (!within) continue;
    try {
      if (level.group && node.kind === 'workflow') throw invalid('a child run cannot be inside a loop_group');
      if (level.group && getResumedNodeId(node)) throw invalid('context: resume cannot be used inside a loop_group');
      const command = getCommandFile(node);
      const inFile = command
        ? findReferences(readCommand(command, getOwnFolders(source.packageFolder, shared).commands))
        : [];
      const between = node.kind === 'loop_group' ? findRepetitionReferences(node.loop_group) : [];
      checkInputsGiven(vertex, findBindingReferences(node));
      checkInputsGiven(
        vertex,
        [...findNodeReferences(node), ...between, ...inFile],
        takesPlainObjects(node) ? {} : getBindings(node),
      );
    } catch (error) {
      throw invalid(`node '${id}': ${messageOf(error)}`);
    }
  }
  for (const include of includes) checkInputsGiven(include, findNodeReferences(include.node));
}

/** The workflow with the blocks that it includes, or without its definition and with the reason. */
export function linkIncludes<Parsed extends LinkedWorkflow>(
  parsed: Parsed,
  scope: SearchScope,
): Parsed & LinkedWorkflow {
  const { workflow, packageFolder } = parsed;
  if (parsed.blocks || !workflow?.nodes.some((node) => node.include || node.loop_group)) return parsed;
  const warnings = [...parsed.warnings];
  try {
    const blocks = [...collectBlocks(workflow, scope, warnings)];
    const graph = getGraph({ workflow, packageFolder, blocks });
    if (blocks.length > 0) checkBlocks(graph, scope);
    const returned = graph.top.names.own.get(workflow.returns ?? '');
    if (workflow.outcome_field && returned && !isRequiredBoolean(returned.node, workflow.outcome_field))
      throw invalid(`outcome_field: ${NOT_A_REQUIRED_BOOLEAN} of '${returned.id}'`);
    return { ...parsed, blocks, warnings };
  } catch (error) {
    const where = 'file' in parsed ? parsed.file : workflow.name;
    return { ...parsed, workflow: undefined, warnings, errors: [...parsed.errors, `${where}: ${messageOf(error)}`] };
  }
}

/** Every workflow of a scope, linked. */
export function discoverLinked(scope: SearchScope): DiscoveredFiles {
  const { named, invalid } = discoverWorkflowFiles(getWorkflowFolders(scope));
  const linked = named.map((found) => linkIncludes(found, scope));
  return {
    named: linked,
    invalid: [...invalid, ...linked.filter((found, index) => !found.workflow && named[index]?.workflow)],
  };
}
