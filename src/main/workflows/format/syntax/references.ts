/** The variables whose values Tarmac writes into scripts. Bash finds the others in its environment. */
const WRITTEN_INTO_SCRIPTS = ['WORKFLOW_ID', 'ARTIFACTS_DIR', 'STATE_DIR', 'BASE_BRANCH', 'DOCS_DIR'] as const;

export const CONTEXT_VARIABLES = ['CONTEXT', 'EXTERNAL_CONTEXT', 'ISSUE_CONTEXT'] as const;

/** Archon lacks these, so a setting written for it may use the names. It then counts in a run that is no hand-off. */
export const HAND_OFF_VARIABLES = ['ACTION_TEXT', 'PROJECT_TITLE', 'PROJECT_NOTES'] as const;

export const VARIABLES = [
  ...WRITTEN_INTO_SCRIPTS,
  ...CONTEXT_VARIABLES,
  'ARGUMENTS',
  'USER_MESSAGE',
  'LOOP_PREV_OUTPUT',
  'LOOP_USER_INPUT',
  'REJECTION_REASON',
  ...HAND_OFF_VARIABLES,
  'CHECK_COMMAND',
] as const;

type VariableName = (typeof VARIABLES)[number];
export type Variables = Partial<Record<VariableName, string>>;

export type Reference =
  /** `previous` is the form `$LOOP_PREV.ID.output`. */
  | { kind: 'output'; raw: string; node: string; field?: string; previous?: boolean }
  | { kind: 'input'; raw: string; name: string }
  | { kind: 'variable'; raw: string; name: VariableName };

export const NODE_ID = '[A-Za-z_][\\w-]*';
export const FIELD = '[A-Za-z_]\\w*';

const REFERENCE = new RegExp(
  `\\$(?:INPUTS\\.(${NODE_ID})|(LOOP_PREV\\.)?(${NODE_ID})\\.output(?:\\.(${FIELD}))?(?!\\w)|(${VARIABLES.join('|')})(?!\\w))`,
  'y',
);

/** The reference that starts exactly at `index`, if one does. */
function matchReference(text: string, index: number): Reference | undefined {
  REFERENCE.lastIndex = index;
  const [raw, input, previous, node, field, variable] = REFERENCE.exec(text) ?? [];
  if (raw === undefined) return undefined;
  if (input) return { kind: 'input', raw, name: input };
  return node
    ? { kind: 'output', raw, node, field, previous: Boolean(previous) }
    : { kind: 'variable', raw, name: variable as VariableName };
}

/** The same for bash and inline scripts, which read most variables from the environment. */
export function matchScriptReference(text: string, index: number): Reference | undefined {
  const reference = matchReference(text, index);
  return reference?.kind !== 'variable' || WRITTEN_INTO_SCRIPTS.some((name) => name === reference.name)
    ? reference
    : undefined;
}

/** Prose cut into its literal pieces and its references. */
export function parseTemplate(text: string): (string | Reference)[] {
  const parts: (string | Reference)[] = [];
  let consumed = 0;
  for (let index = text.indexOf('$'); index >= 0; index = text.indexOf('$', index + 1)) {
    const reference = matchReference(text, index);
    if (!reference) continue;
    parts.push(text.slice(consumed, index), reference);
    consumed = index + reference.raw.length;
  }
  return [...parts, text.slice(consumed)];
}

export const findReferences = (text: string): Reference[] =>
  parseTemplate(text).filter((part) => typeof part !== 'string');

/** The reference that a text is, if it is exactly one. */
export function parseSoleReference(text: string): Reference | undefined {
  const reference = matchReference(text.trim(), 0);
  return reference?.raw === text.trim() ? reference : undefined;
}

export const toInputVariable = (name: string): string => `INPUTS_${name.toUpperCase().replaceAll('-', '_')}`;
