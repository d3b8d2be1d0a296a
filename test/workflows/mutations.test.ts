// The built-in workflows, damaged at random. Whatever becomes of one, reading it gives findings and never throws.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { openHome } from '../../src/main/platform/system/home.ts';
import { dagNodeSchema, workflowDefinitionSchema } from '../../src/main/workflows/format/definition/schema.ts';
import { inspectWorkflow } from '../../src/main/workflows/format/inspection/inspection.ts';
import { linkIncludes } from '../../src/main/workflows/format/loading/includes.ts';
import { parseWorkflow } from '../../src/main/workflows/format/validation/parse.ts';
import { scratchFolder } from '../support/sandbox.ts';
import { runs } from '../support/seed.ts';

const FOLDER = path.resolve(import.meta.dirname, '../../resources/workflows');
const builtIns = fc
  .constantFrom(...fs.readdirSync(FOLDER))
  .map((name) => fs.readFileSync(path.join(FOLDER, name), 'utf8'));

/** The words of a JavaScript error that was caught, and passed on as if it were a finding. */
const ACCIDENT = /Cannot read prop|is not a function|not iterable|call stack|Cannot convert|is of no kind|\[object /;

function readsWithFindingsOnly(sources: fc.Arbitrary<string>) {
  const { root } = scratchFolder();
  const scope = { home: openHome({ HOME: root, TARMAC_HOME: root }) };
  const agents = { roster: () => ({ names: ['a'], defaultAgent: 'a', advice: '' }) };
  const property = fc.asyncProperty(sources, async (source) => {
    const parsed = parseWorkflow(source, 'flow.yaml');
    for (const message of [...parsed.errors, ...parsed.warnings]) expect(message).toMatch(/^flow\.yaml:\d+:\d+: /);
    const { workflow, blocks, errors, warnings } = linkIncludes(parsed, scope);
    expect(workflow === undefined).toBe(errors.length > 0);
    const found =
      workflow && (await inspectWorkflow({ workflow, blocks }, { settings: {}, commands: [], scripts: [], agents }));
    expect(JSON.stringify([errors, warnings, found])).not.toMatch(ACCIDENT);
  });
  return fc.assert(property, { numRuns: runs(300) });
}

test('with their text damaged', () => {
  const MARKS = [
    ...'\n\r\t\0\u00a0\u2028\uFEFF\uD800 -[]{},|>\'"#%@`\\',
    ...[
      ': ',
      '? ',
      '&a ',
      '*a',
      '<<: *a\n',
      '<<: ',
      '---\n',
      '...\n',
      '%YAML 1.1\n---\n',
      '~',
      '.inf',
      '0x1',
      '$((',
      '$x.output',
    ],
    ...['!', '!!set', '!!binary', '!!omap', '!!pairs', '!!timestamp', '!!int', '!!map', '!!merge'].map(
      (tag) => `${tag} `,
    ),
  ];
  const edits = fc.tuple(fc.nat(), fc.constantFrom(/[\s\S]/g, /^ */gm, /: /g), fc.nat(4), fc.constantFrom(...MARKS));
  return readsWithFindingsOnly(
    fc.tuple(builtIns, fc.array(edits, { minLength: 1, maxLength: 4 })).map(([source, all]) =>
      all.reduce((text, [pick, places, cut, put]) => {
        const ends = [...text.matchAll(places)].map(({ 0: match, index }) => index + match.length);
        const at = ends[pick % ends.length] ?? 0;
        return text.slice(0, at) + put + text.slice(at + cut);
      }, source),
    ),
  );
});

test('with keys set to other values, or removed', () => {
  const keys = fc.constantFrom(
    ...Object.keys({ ...dagNodeSchema.shape, ...workflowDefinitionSchema.shape }),
    ...['__proto__', 'constructor', 'toString', 'resume', 'from', 'items', 'properties', 'required', '$ref', '$schema'],
  );
  const leaves = fc.constantFrom(
    ...[undefined, null, true, 0, -1, 1.5, Number.NaN, '', ' ', 'plan', 'review', 'accept', 'implement', 'uv', 'fresh'],
    ...['@x', '$plan.output', '$INPUTS.x', '$LOOP_PREV.check.output', "$review.x == 'a'", 'constructor', '* * * * *'],
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      { arbitrary: leaves, weight: 4 },
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(keys, tie('value'), { maxKeys: 2 }),
    ),
  }));
  const mappingsIn = (part: unknown): object[] =>
    typeof part === 'object' && part
      ? [...(Array.isArray(part) ? [] : [part]), ...Object.values(part).flatMap(mappingsIn)]
      : [];
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(keys, fc.nat()), value), { minLength: 1, maxLength: 2 });
  return readsWithFindingsOnly(
    fc.tuple(builtIns, edits).map(([source, all]) => {
      const workflow = parse(source);
      for (const [pick, key, value] of structuredClone(all)) {
        const mappings = mappingsIn(workflow);
        const mapping = mappings[pick % mappings.length];
        const own = Object.keys(mapping);
        const name = typeof key === 'number' ? own[key % own.length] : key;
        Object.defineProperty(mapping, name, { value, enumerable: true, configurable: true });
      }
      return stringify(workflow);
    }),
  );
});
