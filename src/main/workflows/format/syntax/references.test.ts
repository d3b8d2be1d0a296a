import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../../../test/support/seed.ts';
import { fillTemplate } from '../../engine/scheduling/values.ts';
import { parseBash } from '../quoting/bash.ts';
import { parseJavaScript } from '../quoting/javascript.ts';
import { parsePython } from '../quoting/python.ts';
import { parseTemplate } from './references.ts';

const REFERENCES = [
  '$a.output',
  '$a-1.output.n',
  '$INPUTS.a-b',
  '$LOOP_PREV.a.output',
  '$CONTEXT',
  '$LOOP_PREV_OUTPUT',
];
const LOOKALIKES = ['$', '$a', '$a.outputs', '$CONTEXT_DIR', '$1.output', '$INPUTS.', '${CONTEXT}', '$&', '\\', 'é'];

test('references are replaced in one pass, and all else stays', () => {
  const pieces = fc.array(
    fc.tuple(fc.constantFrom(...REFERENCES, ...LOOKALIKES), fc.constantFrom(' ', '. ', '$ ', '\n')),
  );
  fc.assert(
    fc.property(pieces, fc.constantFrom(...REFERENCES, ...LOOKALIKES), (all, value) => {
      const expected = all.map(([piece, end]) => (REFERENCES.includes(piece) ? `<${piece}${value}>` : piece) + end);
      expect(fillTemplate(all.flat().join(''), ({ raw }) => `<${raw}${value}>`)).toBe(expected.join(''));
    }),
    { numRuns: runs(500) },
  );
});

const SYNTAX = [
  ...'\'"`\\\n\t #(){}[]<>&|;:=/*!-.fbr',
  '$(',
  '$((',
  '${',
  "'''",
  '<<E',
  '\nE\n',
  'case x in ',
  'esac',
  '[[ ',
];
const junk = (pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), size: 'medium' });

test('prose is cut into pieces that make it up again', () => {
  fc.assert(
    fc.property(junk([...REFERENCES, ...LOOKALIKES, '.', 'output', '-']), (text) => {
      const pieces = parseTemplate(text).map((part) => (typeof part === 'string' ? part : part.raw));
      expect(pieces.join('')).toBe(text);
    }),
    { numRuns: runs(500) },
  );
});

test.for([
  ['bash', parseBash],
  ['JavaScript', parseJavaScript],
  ['Python', parsePython],
] as const)('any text can be read as %s, and one without a reference stays as it is', ([, parse]) => {
  fc.assert(
    fc.property(junk([...SYNTAX, '$a.output ']), (text) => {
      let parts: ReturnType<typeof parse>;
      try {
        parts = parse(` ${text}`);
      } catch (error) {
        return void expect(error.message).toMatch(/nest deeper|regular expression/);
      }
      const slots = parts.filter((part) => typeof part !== 'string').length;
      const left = parts.filter((part) => typeof part === 'string').join('');
      if (slots === 0) expect(left).toBe(` ${text}`);
      else expect(left.split('a.output').length).toBeLessThan(text.split('a.output').length);
    }),
    { numRuns: runs(500) },
  );
});
