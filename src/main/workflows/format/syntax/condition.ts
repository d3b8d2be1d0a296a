import { FIELD, NODE_ID, parseTemplate, type Reference } from './references.ts';

interface Comparison {
  left: Reference;
  operator: string;
  right: (string | Reference)[];
}

/** Alternatives, each a list of comparisons that must all hold. A string is one that did not parse. */
export type Condition = (Comparison | string)[][];

export type ConditionResult = { result: boolean; problem?: undefined } | { result: false; problem: string };

const COMPARISON = new RegExp(
  `^(\\$(?:INPUTS\\.(${NODE_ID})|(LOOP_PREV\\.)?(${NODE_ID})\\.(?:output\\.(${FIELD})|output|(${FIELD}))))` +
    `\\s*(==|!=|<=|>=|<|>)\\s*(?:'([^']*)'|(-?\\d+(?:\\.\\d+)?|true|false))$`,
);

function parseComparison(text: string): Comparison | string {
  const [, raw, input, previous, node = '', field, shortField, operator = '', quoted, bare = ''] =
    COMPARISON.exec(text) ?? [];
  if (raw === undefined) return text;
  const left: Reference = input
    ? { kind: 'input', raw, name: input }
    : { kind: 'output', raw, node, field: field ?? shortField, previous: Boolean(previous) };
  const right = parseTemplate(quoted ?? bare).map((part) =>
    typeof part === 'string' || part.kind === 'input' ? part : part.raw,
  );
  return { left, operator, right };
}

export function parseCondition(text: string): Condition {
  const condition: Condition = [];
  let clause: Condition[number] = [];
  let start = 0;
  // Quoted text is matched only to be passed over.
  for (const { 1: connective, index } of text.matchAll(/'[^']*'|(\|\||&&|(?<=\s)(?:OR|AND)(?=\s))/g)) {
    if (!connective) continue;
    clause.push(parseComparison(text.slice(start, index).trim()));
    start = index + connective.length;
    if (connective === '||' || connective === 'OR') {
      condition.push(clause);
      clause = [];
    }
  }
  return [...condition, [...clause, parseComparison(text.slice(start).trim())]];
}

export const listComparisons = (condition: Condition): Comparison[] =>
  condition.flat().filter((part) => typeof part !== 'string');

export const findConditionReferences = (text: string): Reference[] =>
  listComparisons(parseCondition(text)).flatMap(({ left, right }) => [
    left,
    ...right.filter((part) => typeof part !== 'string'),
  ]);

function compare(comparison: Comparison | string, read: (reference: Reference) => string): ConditionResult {
  if (typeof comparison === 'string') return { result: false, problem: `"${comparison}" is not a comparison` };
  const { operator } = comparison;
  const left = read(comparison.left);
  const right = comparison.right.map((part) => (typeof part === 'string' ? part : read(part))).join('');
  if (operator === '==' || operator === '!=') return { result: (left === right) === (operator === '==') };

  const [a, b] = [Number.parseFloat(left), Number.parseFloat(right)];
  if (!Number.isFinite(a) || !Number.isFinite(b)) {
    return { result: false, problem: `${comparison.left.raw} ${operator} … needs a number on both sides` };
  }
  return { result: a === b ? operator.endsWith('=') : a < b === operator.startsWith('<') };
}

/** Goes left to right and stops once the result is known. What `read` throws passes through. */
export function evaluateParsedCondition(condition: Condition, read: (reference: Reference) => string): ConditionResult {
  for (const clause of condition) {
    let verdict: ConditionResult = { result: true };
    for (const comparison of clause) if (verdict.result) verdict = compare(comparison, read);
    if (verdict.result || verdict.problem) return verdict;
  }
  return { result: false };
}
