import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../../../test/support/seed.ts';
import { evaluateParsedCondition, findConditionReferences, parseCondition } from './condition.ts';

const LEFT = ['$a.output', '$a-b.output.n', '$OR.outputs', '$INPUTS.AND', '$LOOP_PREV.a.output', '$output.output'];
const NUMBERS = ['0', '1', '1.0', '-1.5', '10'];
const AWKWARD = ['', 'x', ' || ', '&&', ' OR ', ' AND ', '==', '<', '"', '\\', '\n', '$a.output', '$&', ...NUMBERS];

const COMPARE: Record<string, (left: string, right: string) => boolean | undefined> = {
  '==': (left, right) => left === right,
  '!=': (left, right) => left !== right,
  '<': numerically((left, right) => left < right),
  '>': numerically((left, right) => left > right),
  '<=': numerically((left, right) => left <= right),
  '>=': numerically((left, right) => left >= right),
};

function numerically(holds: (left: number, right: number) => boolean) {
  return (...sides: string[]) => {
    const [left, right] = sides.map(Number.parseFloat);
    return Number.isFinite(left) && Number.isFinite(right) ? holds(left, right) : undefined;
  };
}

const words = (pieces: string[]) => fc.array(fc.constantFrom(...pieces), { maxLength: 3 }).map((all) => all.join(''));
const gaps = fc.constantFrom('', ' ', '\t', '\n  ');
const comparisons = fc.record({
  left: fc.constantFrom(...LEFT),
  operator: fc.constantFrom(...Object.keys(COMPARE)),
  right: fc.oneof(
    fc.constantFrom(...NUMBERS, 'true', 'false'),
    words(AWKWARD).map((text) => `'${text}'`),
  ),
  gap: gaps,
});
const conditions = fc.array(fc.array(comparisons, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
const values = fc.record(Object.fromEntries(LEFT.map((left) => [left, words([...AWKWARD, "'", 'true'])])));

test('a condition means what it was built from, however it is spelt and whatever its texts and values hold', () => {
  const [ands, ors] = [fc.constantFrom('&&', ' && ', ' AND ', '\nAND\t'), fc.constantFrom('||', ' || ', ' OR ')];
  fc.assert(
    fc.property(conditions, values, ands, ors, (clauses, given, and, or) => {
      const text = clauses
        .map((all) => all.map(({ left, operator, right, gap }) => ['', left, operator, right, ''].join(gap)).join(and))
        .join(or);
      // The first comparison that does not hold decides a clause, and the first clause that is not false the whole.
      const outcomes = clauses.map((all) =>
        all.map(({ left, operator, right }) => COMPARE[operator](given[left], right.replaceAll("'", ''))),
      );
      const stops = outcomes.map((all) => [...all.filter((holds) => holds !== true), true][0]);
      const [expected] = [...stops.filter((holds) => holds !== false), false];

      const { result, problem } = evaluateParsedCondition(parseCondition(text), ({ raw }) => given[raw]);
      expect(problem ? undefined : result).toBe(expected);
    }),
    { numRuns: runs(500) },
  );
});

test('any text gives a verdict, and reads only the references that it is known to hold', () => {
  const junk = fc.string({
    unit: fc.constantFrom(...LEFT, ...AWKWARD, "'", ' ', '!=', '>', '(', '.', '$'),
    size: 'medium',
  });
  fc.assert(
    fc.property(junk, (text) => {
      const known = findConditionReferences(text).map(({ raw }) => raw);
      const read: string[] = [];
      const { result, problem } = evaluateParsedCondition(parseCondition(text), ({ raw }) => String(read.push(raw)));
      expect(known).toEqual(expect.arrayContaining(read));
      expect(result && problem !== undefined).toBe(false);
    }),
    { numRuns: runs(500) },
  );
});
