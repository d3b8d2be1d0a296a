import { expect, test } from 'vitest';
import { contracts } from '../../src/shared/operations/index.ts';
import { toolReference } from './tool-reference.ts';

test('docs/tools.md agrees with the registry; `npm run docs:tools` rewrites it', async () => {
  await expect(toolReference(contracts)).toMatchFileSnapshot('../../docs/tools.md');
});
