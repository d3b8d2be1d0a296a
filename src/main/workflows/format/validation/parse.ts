import { messageOf } from '../../../../shared/errors.ts';
import { plainMessages } from '../../../../shared/issues.ts';
import { isObject } from '../../../../shared/objects.ts';
import { MAX_NODES } from '../../../../shared/run/limits.ts';
import { type WorkflowDefinition, workflowDefinitionSchema } from '../definition/schema.ts';
import { findUnknownKeys } from '../syntax/unknown-keys.ts';
import { parseYaml, type YamlFile, type YamlPath } from '../syntax/yaml.ts';
import { checkWorkflow } from './checks.ts';
import type { WorkflowFinding } from './findings.ts';

export interface ParsedWorkflow {
  /** The `name` in the file, even if the file is invalid. */
  name?: string;
  /** Present unless there are errors. */
  workflow?: WorkflowDefinition;
  /** Of a packaged workflow: the folder that holds its own commands and scripts. */
  packageFolder?: string;
  errors: string[];
  warnings: string[];
}

type Mapping = Record<string, unknown>;

/** For one file, compiling the schema takes zod longer than walking it. */
const PARSE_OPTIONS = { ...plainMessages, jitless: true };
const MAX_FINDINGS = 50;

const getRawNodeList = (holder: unknown): unknown[] =>
  isObject(holder) && Array.isArray(holder.nodes) ? holder.nodes : [];

/** Every node of a file that may have any shape, each with its path. */
function* walkRawNodes(holder: unknown, path: YamlPath = []): Generator<{ node: unknown; path: YamlPath }> {
  for (const [index, node] of getRawNodeList(holder).entries()) {
    yield { node, path: [...path, 'nodes', index] };
    if (isObject(node) && node.loop_group)
      yield* walkRawNodes(node.loop_group, [...path, 'nodes', index, 'loop_group']);
  }
}

/** The node that a path leads into, as `GROUP.ID` in a group, and what is left of the path. */
function describeSubject(holder: unknown, path: YamlPath, groups = ''): string[] {
  const node = path[0] === 'nodes' && path.length > 1 ? getRawNodeList(holder)[Number(path[1])] : undefined;
  if (!isObject(node) || typeof node.id !== 'string' || !node.id.trim()) return [];
  const id = groups + node.id.slice(0, 200).trim();
  const inner = path[2] === 'loop_group' ? describeSubject(node.loop_group, path.slice(3), `${id}.`) : [];
  return inner.length > 0 ? inner : [`node '${id}'`, path.slice(2).join('.')];
}

/** Reads the text of a workflow file. Each message gives the file, the line and the node at fault. */
export function parseWorkflow(source: string, file = 'workflow'): ParsedWorkflow {
  let yaml: YamlFile;
  try {
    yaml = parseYaml(source, file);
    keepNumbersAsWritten(yaml.value, source, file);
  } catch (error) {
    // The name is still worth having: a broken file must not let a lower one of that name run in its place.
    const name = /^["']?name["']?:[ \t\u00a0]+["']?([^"'#\r\n]+)/m.exec(source)?.[1]?.trim();
    return { name, errors: [messageOf(error)], warnings: [] };
  }
  return checkValue(yaml);
}

/** The defaults of the inputs and the `with` values of the nodes, each as its mapping and its key. */
function listInputValues(raw: unknown): [Mapping, string][] {
  const inputs = Object.values(isObject(raw) && isObject(raw.inputs) ? raw.inputs : {}).filter(isObject);
  const bindings = [...walkRawNodes(raw)].map(({ node }) => isObject(node) && node.with).filter(isObject);
  return [
    ...inputs.map((input): [Mapping, string] => [input, 'default']),
    ...bindings.flatMap((bound) => Object.keys(bound).map((key): [Mapping, string] => [bound, key])),
  ];
}

/** A value such as `3.10` or `01234` would lose digits as a number, so it stays text. */
function keepNumbersAsWritten(raw: unknown, source: string, file: string): void {
  const values = listInputValues(raw);
  if (!values.some(([holder, key]) => typeof holder[key] === 'number')) return;
  const asText = listInputValues(parseYaml(source, file, { numbersAsText: true }).value);
  for (const [index, [holder, key]] of values.entries()) {
    const text = asText[index]?.[0][key];
    if (typeof holder[key] === 'number' && typeof text === 'string' && text !== String(holder[key])) holder[key] = text;
  }
}

/** The same for a definition that was built in code. */
export const checkDefinition = (value: unknown): ParsedWorkflow => checkValue({ value, locate: () => 'workflow' });

function checkValue({ value: raw, locate }: YamlFile): ParsedWorkflow {
  if (!isObject(raw)) return { errors: [`${locate([])}: a workflow needs name, description and nodes`], warnings: [] };

  const findings = [...findEarlyErrors(raw)];
  const parsed = findings.length === 0 ? workflowDefinitionSchema.safeParse(raw, PARSE_OPTIONS) : undefined;
  for (const { path, message } of parsed?.error?.issues ?? []) findings.push({ level: 'error', path, message });
  for (const finding of parsed?.data ? checkWorkflow(parsed.data) : []) findings.push(finding);
  for (const path of findUnknownKeys(workflowDefinitionSchema, raw)) {
    findings.push({ level: 'warning', path, message: 'is not a key that Tarmac knows, and is ignored' });
  }

  const describe = ({ path, message }: WorkflowFinding) => {
    const subject = describeSubject(raw, path);
    return [locate(path), ...(subject.length > 0 ? subject : [path.join('.')]).filter(Boolean), message].join(': ');
  };
  const messages = (level: WorkflowFinding['level']) => {
    const all = findings.filter((finding) => finding.level === level);
    const rest = all.length - MAX_FINDINGS;
    return [...all.slice(0, MAX_FINDINGS).map(describe), ...(rest > 0 ? [`${locate([])}: and ${rest} more`] : [])];
  };

  const errors = messages('error');
  const name = typeof raw.name === 'string' ? raw.name.trim() || undefined : undefined;
  return { name, workflow: errors.length === 0 ? parsed?.data : undefined, errors, warnings: messages('warning') };
}

/** Faults that the schema would describe less clearly, or only after a lot of work. */
function* findEarlyErrors(raw: Mapping): Generator<WorkflowFinding> {
  const level = 'error';
  if ('steps' in raw)
    yield { level, path: ['steps'], message: 'is the old form. Use nodes, with depends_on for their order.' };
  const nodes = [...walkRawNodes(raw)];
  if (nodes.length > MAX_NODES)
    yield { level, path: ['nodes'], message: `${nodes.length} is over the limit of ${MAX_NODES}` };
  for (const { node, path } of nodes) {
    if (isObject(node) && 'include' in node && 'mutates_checkout' in node)
      yield { level, path: [...path, 'mutates_checkout'], message: 'is not allowed on an include' };
  }
}
