import fs from 'node:fs';
import { expect, test } from 'vitest';
import { DONE, HOME, INBOX, lines, list, openVault, project, projectAt, RUN, TODAY, WAITING } from './support.ts';

async function handedOff(line = '- [ ] Sand @home +shed est:2h') {
  const vault = openVault({
    [HOME]: list(line, '    Coarse first.'),
    [WAITING]: list(),
    [projectAt('shed')]: project('Shed', 'repo: ~/shed'),
  });
  const before = vault.files.snapshot();
  const { handOffs } = vault.feature;
  const subject = await handOffs.readSubject((await vault.actions())[0]!.id);
  await handOffs.moveToWaiting(subject.action.id, RUN);
  return { ...vault, handOffs, subject, before };
}

test('a handed-off action waits with its notes, blocks its project, and cannot be handed off again', async () => {
  const { files, subject, refusal, handOffs } = await handedOff();
  expect(subject).toMatchObject({ notes: 'Coarse first.', project: { title: 'Shed', repo: '~/shed' } });
  expect(files.read(WAITING)).toBe(list(`- [ ] Sand @waiting +shed est:2h run:${RUN}`, '    Coarse first.'));
  expect(await refusal('complete_project', { title: 'Shed' })).toContain('1 open item');
  await expect(handOffs.moveToWaiting((await handOffs.findByRun(RUN))!.id, 'other')).rejects.toMatchObject({
    code: 'conflict',
  });
});

test.each([
  '- [ ] Sand @home +shed',
  '* [/] Sand',
  '- [ ] Ask @maria about it',
  '- [ ] Sand @garden  @outside 📅 2026-04-01',
])('giving back %s restores it, however often that is asked', async (line) => {
  const { files, subject, handOffs, before } = await handedOff(line);
  for (const _ of [1, 2]) await handOffs.returnToList(RUN, subject);
  expect(files.snapshot()).toEqual(before);
});

test.each(['Ask @maria about it', 'Ask @maria'])('%j keeps its name when a person completes it', async (text) => {
  const { files, call, handOffs } = await handedOff(`- [ ] ${text}`);
  await call('complete_action', { id: (await handOffs.findByRun(RUN))!.id });
  expect(files.read(DONE)).toContain(`${text} @waiting run:${RUN}`);
});

test('an action whose list is gone returns to the inbox', async () => {
  const { files, subject, handOffs } = await handedOff();
  fs.rmSync(files.path(HOME));
  await handOffs.returnToList(RUN, subject);
  expect(files.read(INBOX)).toContain('- [ ] Sand @home +shed est:2h\n');
});

test('completing files it once, with its old tag and its run, and sends its successor home', async () => {
  const { files, subject, handOffs } = await handedOff('- [ ] Water @home rec:1d');
  for (const _ of [1, 2]) await handOffs.complete(RUN, subject);
  expect(files.read(DONE)).toBe(list(`- [x] ${TODAY} Water @home rec:1d run:${RUN}`, '    Coarse first.'));
  expect(files.read(HOME)).toBe(list(`- [ ] ${TODAY} Water @home due:2026-03-12 rec:1d`));
});

test('the successor goes home too when a person ticks the action first', async () => {
  const { files, call, idOf } = await handedOff('- [ ] Water @home rec:1d');
  await call('complete_action', { id: await idOf('Water') });
  expect(files.read(HOME)).toBe(list(`- [ ] ${TODAY} Water @home due:2026-03-12 rec:1d`));
});

test('the successor goes home too when the line is ticked in an editor, and swept after the run', async () => {
  const { files, call, handOffs, subject } = await handedOff('- [ ] Water @home rec:1d');
  files.write({ [WAITING]: files.read(WAITING).replace('[ ]', '[x]') });
  await handOffs.complete(RUN, subject);
  await call('sweep_completed');
  expect(files.read(HOME)).toBe(list(`- [ ] ${TODAY} Water @home due:2026-03-12 rec:1d`));
});

test('an action from under a heading returns there, and so does its successor', async () => {
  const line = '## Incubating\n- [ ] Water rec:1d';
  const returned = await handedOff(line);
  await returned.handOffs.returnToList(RUN, returned.subject);
  expect(returned.files.snapshot()).toEqual(returned.before);

  const { files, handOffs, subject } = await handedOff(line);
  files.write({ [HOME]: list('- [ ] Sweep') });
  await handOffs.complete(RUN, subject);
  expect(files.read(HOME)).toBe(list('- [ ] Sweep', '', '## Incubating', `- [ ] ${TODAY} Water due:2026-03-12 rec:1d`));
});

test('an empty mount point does not pass for a vault whose line is gone', async () => {
  const { box, handOffs } = await handedOff();
  fs.rmSync(box.root.path('vault/docs'), { recursive: true });
  await expect(handOffs.findByRun(RUN)).rejects.toMatchObject({ code: 'unavailable' });
});

test('a list that cannot be read stands in the way only of a line that is found in no other', async () => {
  const { files, handOffs, subject } = await handedOff();
  files.write({ [HOME.replace('@home', '@old')]: Buffer.from('\uFEFF- [ ] Old', 'utf16le') });
  await handOffs.complete(RUN, subject);
  expect(files.read(DONE)).toContain('Sand');
  await expect(handOffs.findByRun(RUN)).rejects.toThrow('@old.md is not UTF-8');
});

test('a report is linked in a project that has a stray byte, which stays', async () => {
  const before = Buffer.from(`${project('Shed')}Caf\xe9\n`, 'latin1');
  const { feature, files } = openVault({ [projectAt('shed')]: before });
  await feature.linkReport('shed', { relativePath: 'briefs/runs/a.md', text: 'Sand', date: TODAY });
  expect(fs.readFileSync(files.path(projectAt('shed')), 'latin1')).toMatch(/Caf\xe9\n\n## Reports\n\n.*\[Sand\]/);
});

test('reports are linked once each under their heading, and their text cannot break the link', async () => {
  const { feature, files } = openVault({ [projectAt('shed')]: project('Shed') });
  const link = (name: string, text: string) =>
    feature.linkReport('shed', { relativePath: `briefs/runs/${name}.md`, text, date: TODAY });
  await link('a', 'Sand');
  fs.appendFileSync(files.path(projectAt('shed')), lines('', '## Later'));
  for (const _ of [1, 2]) await link('b (1)', 'Oil](x)\n# it');
  expect(files.read(projectAt('shed'))).toBe(
    project('Shed') +
      lines(
        '',
        '## Reports',
        '',
        `- ${TODAY} [Sand](../../../briefs/runs/a.md)`,
        `- ${TODAY} [Oil\\](x) # it](../../../briefs/runs/b%20%281%29.md)`,
        '',
        '## Later',
      ),
  );
});

test('documents are written, replaced and listed, inside the vault only', async () => {
  const { documents } = openVault().feature;
  for (const title of ['One', 'Two'])
    await documents.write('briefs/a.md', lines('---', `title: ${title}`, '---', 'Text'));
  expect(await documents.list('briefs')).toMatchObject([{ fields: { title: 'Two' } }]);
  expect(await documents.read('briefs/a.md')).toMatchObject({ fields: { title: 'Two' }, body: 'Text\n' });
  await expect(documents.write('../a.md', '')).rejects.toThrow('is outside');
  await expect(documents.read('briefs/b.md')).rejects.toMatchObject({ code: 'not_found' });
});
