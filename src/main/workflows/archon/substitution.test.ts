import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluateCondition, substituteNodeOutputRefs, substituteWorkflowVariables } from './substitution.ts';

const completed = (output: string, more = {}) => ({ state: 'completed', output, ...more });
const outputs = new Map([
  ['word', completed('a || b')],
  ['count', completed('10')],
  ['json', completed('Here:\n```json\n{"ok": true, "n": 1.5, "list": [1, "x"]}\n```')],
  ['typed', completed('{"note": null}', { declaredFields: ['note', 'absent'] })],
  ['skipped', { state: 'skipped', output: '' }],
  ['failed', { state: 'failed', output: '' }],
]);

test.for([
  ["$word.output == 'a || b'", true],
  ['$count.output == 10.0', false],
  ['$count.output >= 10.0', true],
  ['$count.output < 9', false],
  ["$count.output > '-1'", true],
  ['$json.output.ok == true && $json.n <= 1.5', true],
  ['$count.output == 1 && $count.output == 2 || $json.ok != false', true],
  ['$count.output == 1 OR $count.output == 10 AND $json.ok == false', false],
  ["$skipped.output == ''", true],
  ["$count.output == 10 || $failed.output == ''", true],
  ['$count.output == 1 && nonsense', false],
])('%s is %s', ([condition, result]) => {
  expect(evaluateCondition(condition, outputs)).toEqual({ result, parsed: true });
});

test.for(['nonsense', '$word.output > 1', '($count.output == 10)', '$count.output = 10', ''])(
  '%j makes no sense',
  (condition) => expect(evaluateCondition(condition, outputs)).toEqual({ result: false, parsed: false }),
);

test('a value is compared, and never read as part of the condition', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom("'", ' || ', ' == ', 'x', 'true', '$a.output')), (pieces) => {
      const output = pieces.join('');
      expect(evaluateCondition("$a.output == 'x'", new Map([['a', completed(output)]])).result).toBe(output === 'x');
    }),
  );
});

test.for([
  ['$count.output.', '10.'],
  ['$json.output.list $json.output.n', '[1,"x"] 1.5'],
  ['[$typed.output.note$typed.output.absent$skipped.output$unknown.output]', '[]'],
  ['$count.outputs $ARGUMENTS', '$count.outputs $ARGUMENTS'],
])('%s gives %s', ([text, filled]) => expect(substituteNodeOutputRefs(text, outputs)).toBe(filled));

test.for([
  '$failed.output',
  '$skipped.output.ok',
  '$count.output.ok',
  '$json.output.absent',
  '$json.output.constructor',
  '$typed.output.undeclared',
])('%s fails, by name', (reference) => {
  expect(() => substituteNodeOutputRefs(reference, outputs)).toThrow(`${reference} cannot be read`);
});

test('a variable matches only whole, and its value is not searched for more', () => {
  const variables = { ARGUMENTS: '$CONTEXT $& $count.output', CONTEXT: 'c' };
  expect(
    substituteWorkflowVariables('$USER_MESSAGE|$CONTEXT|$CONTEXT_DIR|$HOME|$INPUTS.n', variables, { n: [1] }, outputs),
  ).toBe('$CONTEXT $& $count.output|c|$CONTEXT_DIR|$HOME|[1]');
});

test('a base branch or an input that is not known fails', () => {
  expect(() => substituteWorkflowVariables('$BASE_BRANCH', {})).toThrow('--base');
  expect(() => substituteWorkflowVariables('$INPUTS.who', {})).toThrow('--input who=');
});
