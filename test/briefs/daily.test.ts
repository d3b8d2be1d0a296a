import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderOutline } from '../../src/main/briefs/render-outline.ts';
import { DONE, HOME, INBOX, list, PHONE, project, projectAt, RUN, TODAY, WAITING } from '../vault/support.ts';
import { day, desk, sectionsOf, shapeOf } from './support.ts';

const DEFERRED = '00k-next-actions/@deferred.md';

test('a day with nothing in it has no sections, and the brief writes nothing', async () => {
  const { brief, vault } = desk({ [PHONE]: list(`- [ ] Book flights due:${day(1)}`) });
  const before = vault.snapshot();
  expect(await brief('daily')).toBe('# Wednesday 11 March 2026\n\nNothing is due.\n');
  expect(vault.snapshot()).toEqual(before);
});

test.for([INBOX, DONE, HOME])(
  '%s in UTF-16 hides nothing else, and each brief says that it is left out',
  async (file) => {
    const { brief, cli } = desk({
      [file]: Buffer.from('\uFEFF- [ ] Unread', 'utf16le'),
      [PHONE]: list(`- [ ] Call the physio +knee due:${TODAY}`),
      [projectAt('knee')]: project('Mend the knee'),
    });
    for (const markdown of [await brief('daily'), await brief('weekly'), await brief('project', { project: 'knee' })])
      expect(markdown).toMatch(/Some actions are left out, since \S+\.md is not UTF-8.*Call the physio/s);
    expect(await cli(['actions'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Call the physio') });
  },
);

test('each section holds what its dates say, up to the very day', async () => {
  const { brief } = desk({
    [projectAt('knee')]: project('Mend the knee', `due: ${day(-2)}`),
    [projectAt('teeth')]: project('See to the teeth', `due: ${TODAY}`),
    [projectAt('vague')]: project('Vague', 'due: 1 of these days'),
    [projectAt('yoga', 'incubator')]: project('Yoga', `due: ${TODAY}`),
    [PHONE]: list(
      `- [ ] Call the physio +knee due:${day(-1)}`,
      `- [ ] Pay the fine due:${day(-9)}`,
      `- [ ] Starts today defer:${TODAY}`,
      `- [ ] Was made next defer:${day(-3)}`,
      '- [x] Ticked in an editor',
    ),
    [INBOX]: list(`- [ ] Post the form due:${TODAY}`, '- [ ] Think'),
    [DEFERRED]: list(`- [ ] Still deferred defer:${day(-3)}`, `- [ ] Later defer:${day(1)}`),
    [WAITING]: list(
      `- [ ] ${day(-6)} Six days`,
      `- [ ] ${day(-7)} Seven days +knee`,
      `- [ ] ${day(-30)} Put off defer:${day(2)}`,
      `- [ ] ${day(-30)} With another machine run:${RUN}`,
      '- [ ] Undated',
    ),
    [DONE]: list(`- [x] ${day(-1)} Yesterday +knee`, `- [x] ${day(-2)} Before that`, `- [x] ${day(1)} Misdated`),
  });
  const markdown = await brief('daily');
  expect(markdown).toContain('3 overdue, 2 due today. Also 2 back today, 1 to follow up, 2 in the inbox.');
  expect(Object.entries(sectionsOf(markdown))).toEqual([
    [
      'Overdue',
      [
        'Pay the fine — 9 days late · @phone',
        'Mend the knee — 2 days late · project in Health',
        'Call the physio — 1 day late · @phone · Mend the knee',
      ],
    ],
    ['Due today', ['See to the teeth — project in Health', 'Post the form — in the inbox']],
    ['Back today', ['Starts today — @phone', 'Still deferred — since Sun 8 Mar']],
    ['Follow up', ['Seven days — waiting 7 days · Mend the knee']],
    ['Done', ['Ticked in an editor — today', 'Yesterday — yesterday · Mend the knee']],
  ]);
});

test('runs are named by their action, else their workflow, under what they need', async () => {
  const box = desk({ [HOME]: list('- [ ] Ask me', '- [ ] Break', '- [ ] Succeed') });
  box.save([{ id: 'gate', approval: { message: 'Go *on*?' } }], { name: 'gated' });
  box.save([{ id: 'test', bash: 'echo no good >&2; exit 1' }], { name: 'failing' });
  box.save([{ id: 'work', bash: 'true' }], { name: 'quick' });
  box.save([{ id: 'work', bash: 'echo > started; sleep 60' }], { name: 'slow' });
  await box.handOff('Break', 'failing');
  await box.handOff('Ask me', 'gated');
  const { report } = await box.handOff('Succeed', 'quick');
  await box.call('run_workflow', { name: 'slow', cwd: box.repo.root });
  await box.call('run_workflow', { name: 'quick', cwd: box.repo.root });
  await box.written('started');

  expect(sectionsOf(await box.brief('daily'))).toEqual({
    'Needs you': ['Ask me — asks: Go \\*on\\*?', expect.stringMatching(/^Break — failed at test: .*no good/)],
    Running: ['slow — at work, step 1 of 1', expect.stringMatching(/^quick — queued for its folder/)],
    Done: [`Succeed — today · by an agent · [report](../runs/${report!.split('/').at(-1)})`],
  });

  await box.core.close();
  const { needsYou } = await box.open().call('get_today', {});
  expect(needsYou.map(({ status }) => status)).toEqual(['paused', 'interrupted', 'failed']);
});

test('a long section is cut with a count, and the data is not', async () => {
  const late = Array.from({ length: 1200 }, (_, index) => `- [ ] Errand ${index} due:${day(-1)}`);
  const { brief, call } = desk({ [HOME]: list(...late) });
  const { Overdue } = sectionsOf(await brief('daily'));
  expect([Overdue!.length, Overdue!.at(-1)]).toEqual([21, '*and 1,180 more, of 1,200*']);
  expect((await call('get_today', {})).overdue.actions).toHaveLength(1200);
});

test('a vault saved with CRLF and a byte order mark gives the same brief', async () => {
  const files = {
    [projectAt('knee')]: `${project('Mend the knee', `due: ${TODAY}`)}## Purpose\n\nTo run\nagain.\n\n## Ideas\n`,
    [PHONE]: list(`- [ ] Call the physio +knee due:${day(-1)}`),
  };
  const saved = Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]);
  const [clean, other] = [desk(files), desk(Object.fromEntries(saved))];
  for (const kind of ['daily', 'weekly', 'project'] as const)
    expect(await other.brief(kind, { project: 'knee' })).toBe(await clean.brief(kind, { project: 'knee' }));
});

test('whatever an item says, it stays one item of plain text', () => {
  const pieces = [
    '- ',
    '+ ',
    '1. ',
    '2) ',
    '---',
    '## ',
    '> ',
    '[ ] ',
    '[a](b)',
    '<b>',
    '`',
    '*',
    '\n',
    '\\',
    '!',
    '=',
    'a',
    ' ',
  ];
  const text = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
    .map((all) => all.join(''))
    .filter((one) => one.trim() !== '');
  fc.assert(
    fc.property(text, text, (first, detail) => {
      const items = [{ text: first, details: [detail] }, { text: first }];
      const markdown = renderOutline({
        title: first,
        summary: `Active · ${detail}`,
        sections: [{ heading: 'One', items }],
      });
      expect(shapeOf(markdown)).toEqual({ root: 1, heading: 2, list: 1, listItem: 2, paragraph: 3, text: 5 });
    }),
  );
});

test('an old wait that is due today is listed once, with its priority', async () => {
  const { brief } = desk({ [WAITING]: list(`- [ ] ${day(-28)} (A) The quote due:${day(0)}`) });
  expect(sectionsOf(await brief('daily'))).toEqual({ 'Due today': ['The quote — high priority · @waiting'] });
});
