import { expect, test } from 'vitest';
import { publicContracts } from '../../src/shared/operations/index.ts';
import { toolReference } from './tool-reference.ts';

test('docs/tools.md agrees with the registry; `npm run docs:tools` rewrites it', async () => {
  await expect(toolReference(publicContracts)).toMatchFileSnapshot('../../docs/tools.md');
});
