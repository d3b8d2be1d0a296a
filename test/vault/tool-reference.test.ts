import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { contracts } from '../../src/shared/operations/index.ts';
import { toolReference } from './tool-reference.ts';

const BIOME = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');

/** As the linter wants it. */
const formatted = (input: string) =>
  execFileSync(process.execPath, [BIOME, 'format', '--stdin-file-path=docs/tools.md'], { input, encoding: 'utf8' });

test('docs/tools.md agrees with the registry; `npm run docs:tools` rewrites it', async () => {
  await expect(formatted(toolReference(contracts))).toMatchFileSnapshot('../../docs/tools.md');
});
