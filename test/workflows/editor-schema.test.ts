import fs from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { z } from 'zod';
import { parseWorkflow, workflowDefinitionSchema } from '../../src/main/library.ts';
import { flow } from '../support/workflows.ts';

// Editors know draft 7 best.
const schema = { title: 'Tarmac workflow', ...z.toJSONSchema(workflowDefinitionSchema, { target: 'draft-7' }) };
const fits = new Ajv({ strict: false }).compile(schema);
const read = (file: string) => fs.readFileSync(new URL(`../../${file}`, import.meta.url), 'utf8');

test('docs/workflow.schema.json agrees with the loader; `npm run docs:schema` rewrites it', async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../docs/workflow.schema.json');
});

test("the built-in workflows and the manual's examples fit it, and load without a warning", () => {
  const builtIn = fs.readdirSync(new URL('../../resources/workflows', import.meta.url));
  const examples = [
    ...`${read('README.md')}${read('docs/workflows.md')}${read('docs/composing.md')}`.matchAll(
      /^```yaml\n(name: .*?)^```/gms,
    ),
  ];
  expect(examples.length).toBeGreaterThan(0);
  for (const source of [
    ...builtIn.map((name) => read(`resources/workflows/${name}`)),
    ...examples.map(([, text]) => text),
  ]) {
    expect(parseWorkflow(source)).toMatchObject({ errors: [], warnings: [] });
    expect(fits(parse(source)) || fits.errors).toBe(true);
  }
});

test('it flags a mistyped key and a number out of range', () => {
  expect(fits(flow([{ id: 'a', bash: 'x', depends_no: [] }]))).toBe(false);
  expect(fits(flow([{ id: 'a', bash: 'x', retry: { max_attempts: 9 } }]))).toBe(false);
});
