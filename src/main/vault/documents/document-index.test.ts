import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { scratchFolder } from '../../../../test/support/sandbox.ts';
import { DocumentIndex } from './document-index.ts';

const NFS = 0x6969;

test("on a network drive, another machine's edit of a report shows at the next call", async () => {
  const folder = scratchFolder().write({ 'reports/one.md': '---\ntitle: Old\n---\n' });
  vi.spyOn(fs, 'statfsSync').mockReturnValue({ type: NFS } as never);
  // Like another machine, a hard link elsewhere changes the file with no event in its folder.
  fs.linkSync(folder.path('reports/one.md'), folder.path('elsewhere.md'));
  const index = new DocumentIndex(folder.path('reports'));
  const titles = async () => (await index.list(() => true)).map(({ fields }) => fields.title);
  // A folder as new as this is listed again at each call, which would hide the fault.
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 5000);
  expect(await titles()).toEqual(['Old']);

  folder.write({ 'elsewhere.md': '---\ntitle: Newer\n---\n' });
  expect(await titles()).toEqual(['Newer']);
});
