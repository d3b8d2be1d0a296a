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
import { referencesBetweenIterations, referencesInBindings, referencesOf } from '../definition/node-references.ts';
import type { WorkflowDefinition } from '../definition/schema.ts';
import { type Block, type Graph, graphOf, type Include, type Linked, type Site } from '../graph/graph.ts';
import { type Reference, referencesIn } from '../syntax/references.ts';
import { isVerdict, NOT_A_VERDICT } from '../validation/field-checks.ts';
import type { ParsedWorkflow } from '../validation/parse.ts';
import { readCommand } from './commands-and-scripts.ts';
import { type Catalogue, discover, lookUp } from './discovery.ts';
import { commandPlaces, ownPlaces, type Scope, settingsFiles, workflowPlaces } from './search-paths.ts';
import { readWorkflowSettings } from './settings.ts';

export type LinkedWorkflow = ParsedWorkflow & Pick<Linked, 'blocks'>;

const DROPPED = ['worktree', 'container', 'evidence_policy', 'mutates_checkout'] as const;

const invalid = (message: string) => new TarmacError('invalid_workflow', message);

function collectBlocks(top: WorkflowDefinition, scope: Scope, warnings: string[]): Map<string, Block> {
  const blocks = new Map<string, Block>();
  const walked = new Set<string>();

  function blockNamed(name: string): Block {
    const found = lookUp(name, workflowPlaces(scope));
    if (!found) throw invalid(`there is no workflow '${name}' to include`);
    const { workflow, packageFolder, errors } = found;
    if (!workflow) throw invalid(`the included workflow '${name}' is invalid: ${errors.join('\n')}`);
    warnings.push(...found.warnings);
    for (const field of DROPPED.filter((key) => key in workflow))
      warnings.push(`${top.name}: the ${field} of '${workflow.name}' is dropped where that is included`);
    return { workflow, packageFolder };
  }

  function walk(workflow: WorkflowDefinition, chain: string[]): void {
    for (const node of parseNodesDeeply(workflow.nodes)) {
      if (node.kind !== 'include') continue;
      const name = node.include.trim();
      try {
        const block = blocks.get(name) ?? blockNamed(name);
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

function checkInputsGiven({ node, within }: Site, references: Reference[], own: object = {}): void {
  if (!within) return;
  const given = getBindings(within.node);
  for (const reference of references) {
    if (reference.kind !== 'input' || Object.hasOwn(own, reference.name) || Object.hasOwn(given, reference.name))
      continue;
    const declared = within.block.workflow.inputs?.[reference.name];
    if (declared?.default === undefined || declared.required)
      throw invalid(
        `'${node.id}' uses the input '${reference.name}', which the include '${within.node.id}' does not give`,
      );
  }
}

function checkBlocks({ vertices }: Graph, scope: Scope): void {
  const shared = { commands: commandPlaces(scope, readWorkflowSettings(settingsFiles(scope))), scripts: [] };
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
        ? referencesIn(readCommand(command, ownPlaces(source.packageFolder, shared).commands))
        : [];
      const between = node.kind === 'loop_group' ? referencesBetweenIterations(node.loop_group) : [];
      checkInputsGiven(vertex, referencesInBindings(node));
      checkInputsGiven(
        vertex,
        [...referencesOf(node), ...between, ...inFile],
        takesPlainObjects(node) ? {} : getBindings(node),
      );
    } catch (error) {
      throw invalid(`node '${id}': ${messageOf(error)}`);
    }
  }
  for (const include of includes) checkInputsGiven(include, referencesOf(include.node));
}

/** The workflow with the blocks that it includes, or without its definition and with the reason. */
export function link<Parsed extends LinkedWorkflow>(parsed: Parsed, scope: Scope): Parsed & LinkedWorkflow {
  const { workflow, packageFolder } = parsed;
  if (parsed.blocks || !workflow?.nodes.some((node) => node.include || node.loop_group)) return parsed;
  const warnings = [...parsed.warnings];
  try {
    const blocks = [...collectBlocks(workflow, scope, warnings)];
    const graph = graphOf({ workflow, packageFolder, blocks });
    if (blocks.length > 0) checkBlocks(graph, scope);
    const returned = graph.top.names.own.get(workflow.returns ?? '');
    if (workflow.outcome_field && returned && !isVerdict(returned.node, workflow.outcome_field))
      throw invalid(`outcome_field: ${NOT_A_VERDICT} of '${returned.id}'`);
    return { ...parsed, blocks, warnings };
  } catch (error) {
    const where = 'file' in parsed ? parsed.file : workflow.name;
    return { ...parsed, workflow: undefined, warnings, errors: [...parsed.errors, `${where}: ${messageOf(error)}`] };
  }
}

/** Every workflow of a scope, linked. */
export function discoverLinked(scope: Scope): Catalogue {
  const { named, invalid } = discover(workflowPlaces(scope));
  const linked = named.map((found) => link(found, scope));
  return {
    named: linked,
    invalid: [...invalid, ...linked.filter((found, index) => !found.workflow && named[index]?.workflow)],
  };
}
