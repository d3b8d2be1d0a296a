import { expect, test } from 'vitest';
import { hasSignal, stripSignals } from './until-signal.ts';

test.for([
  ['<promise> complete </promise> and more', true],
  ['<Status>COMPLETE</status>', true],
  ['First\r\n  COMPLETE\r\nthen more', true],
  ['All is COMPLETE!\n', true],
  ['All is complete', false],
  ['INCOMPLETE', false],
  ['Not COMPLETE yet', false],
  ['<a>COMPLETE</b> x', false],
])('%j meets COMPLETE: %s', ([answer, met]) => expect(hasSignal(answer, 'COMPLETE')).toBe(met));

test('a signal is text, and no pattern', () => {
  expect([hasSignal('<a>(a+)</a>', '(a+)'), hasSignal('<a>aa</a>', '(a+)')]).toEqual([true, false]);
});

test.for([
  ['Fixed. <promise>anything</promise> <end>done</end>', 'Fixed.'],
  ['<promise>DONE</promise>', '<promise>DONE</promise>'],
  ['A <promise> left open', 'A <promise> left open'],
])('the output of %j is %j', ([answer, output]) => expect(stripSignals(answer, 'DONE')).toBe(output));
