import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../support/seed.ts';
import { DONE, HOME, INBOX, list, openVault, PHONE, projectAt, type TestVault, TODAY } from './support.ts';

const RUNS = { numRuns: runs(50) };

const FILLERS = [
  [''],
  ['Prose, with +tags and @tags.  '],
  ['## Garden'],
  ['## Waiting'],
  ['***'],
  ['Text', '---'],
  ['```md', '- [ ] An example', '', '```'],
  ['~~~~', '~~~', '- [ ] An example', '~~~~'],
  ['| a | b |', '|---|---|'],
  ['- A plain bullet', '  and its second line'],
  ['- [-] Dropped'],
  ['<!-- 注释 👩‍🍳 -->'],
];
const NOTES = [
  [],
  [],
  ['  A note'],
  ['\t- [x] A closed step'],
  ['  One', '', '  Two'],
  ['  ```', '  - [ ] Code', '  ```'],
];
const HEADS = [
  [],
  ['# Title', ''],
  ['---', 'title: List', '---'],
  ['--- ', '# a comment', 'tags:', '  - [ ] not an action', '---\t', '', ''],
  ['---', '---', '', '# Title'],
];

const saving = fc.record({
  bom: fc.constantFrom('', '\uFEFF'),
  endings: fc.constantFrom(['\n'], ['\r\n'], ['\r'], ['\n', '\r\n', '\r\n']),
  endsOpen: fc.boolean(),
});
type Saving = typeof saving extends fc.Arbitrary<infer Value> ? Value : never;

/** Each line with the ending that it is saved with. */
const saved = (all: string[], { endings, endsOpen }: Saving) =>
  all.map((line, index) =>
    endsOpen && line && index === all.length - 1 ? line : line + endings[index % endings.length],
  );

const fillers = fc.array(fc.constantFrom(...FILLERS), { maxLength: 2 });
const entry = fc.record({
  above: fillers,
  box: fc.constantFrom('- [ ] ', '* [/] ', '+  [ ]\t', '12) [ ] '),
  tail: fc.constantFrom('', '  ', ' @home +shed', '\u00a0+shed  est:2h', ' 🛫 2026-01-01 ^block'),
  notes: fc.constantFrom(...NOTES),
});

/** A list with one action singled out, which is the only one whose text begins "Chosen". */
const listFile = fc
  .tuple(fc.constantFrom(...HEADS), fc.array(entry, { minLength: 1, maxLength: 4 }), fillers, saving, fc.nat())
  .map(([head, entries, foot, style, pick]) => {
    const all = [...head];
    let chosen = { start: 0, body: '', notes: [] as string[] };
    for (const [index, { above, box, tail, notes }] of entries.entries()) {
      all.push(...above.flat());
      const isChosen = index === pick % entries.length;
      const body = `${isChosen ? 'Chosen' : 'Twin'}${tail}`;
      if (isChosen) chosen = { start: all.length, body, notes };
      all.push(box + body, ...notes);
    }
    const raw = saved([...all, ...foot.flat()], style);
    return { ...chosen, bom: style.bom, raw, text: style.bom + raw.join('') };
  });
type ListFile = typeof listFile extends fc.Arbitrary<infer Value> ? Value : never;

const split = (text: string): string[] => text.replace(/^\uFEFF/, '').match(/[^\r\n]*(\r\n|\r|\n)|[^\r\n]+/g) ?? [];
const bare = (line: string) => line.replace(/[\r\n]+$/, '');
const ENDING = /\r\n|\r|\n/;

const withoutChosen = ({ bom, raw, start, notes }: ListFile) => bom + raw.toSpliced(start, 1 + notes.length).join('');

/** The file has gained these lines in its own line ending, and lost nothing but blank lines in their place. */
function expectGained(before: ListFile, after: string, gained: string[]) {
  const now = split(after);
  const at = now.findLastIndex((line, index) => bare(line) === gained[0] && before.raw[index] !== line);
  const ending = ENDING.exec(before.text)?.[0] ?? '\n';
  expect(now.slice(at, at + gained.length)).toEqual(gained.map((line) => line + ending));
  const dropped = before.raw.length + gained.length - now.length;
  expect(before.raw.slice(at, at + dropped).join('')).toMatch(/^\s*$/);
  const isAtOpenEnd = at === before.raw.length && !ENDING.test(before.raw.at(-1) ?? '\n');
  expect(before.bom + now.toSpliced(at, gained.length).join('')).toBe(
    before.bom + before.raw.toSpliced(at, dropped).join('') + (isAtOpenEnd ? ending : ''),
  );
  expect(after.startsWith('\uFEFF')).toBe(before.bom !== '');
}

const chosenId = async ({ actions }: TestVault) =>
  (await actions()).find(({ text, file_path }) => text.startsWith('Chosen') && file_path.includes('@home'))!.id;

/** Runs `edit` on any two lists, then checks that undo gives back every byte. */
function forAnyLists(other: string, edit: (vault: TestVault, home: ListFile, second: ListFile) => Promise<void>) {
  const vault = openVault();
  const property = fc.asyncProperty(listFile, listFile, async (home, drawn) => {
    const raw = drawn.raw.map((line) => line.replace('Chosen', 'Other'));
    const second = { ...drawn, raw, text: drawn.bom + raw.join('') };
    const before = vault.files.write({ [HOME]: home.text, [other]: second.text }).snapshot();
    await edit(vault, home, second);
    await vault.call('undo');
    expect(vault.files.snapshot()).toEqual(before);
  });
  return fc.assert(property, RUNS);
}

test('adding an action adds one line', () =>
  forAnyLists(PHONE, async ({ call, files, actions }, home, phone) => {
    const { action } = await call('add_action', { text: 'Fresh', context: '@home' });
    expect(await actions()).toContainEqual(action);
    expectGained(home, files.read(HOME), [`- [ ] ${TODAY} Fresh @home`]);
    expect(files.read(PHONE)).toBe(phone.text);
  }));

test('a capture adds one line to the inbox', () =>
  forAnyLists(INBOX, async ({ call, files }, _, inbox) => {
    await call('capture', { text: 'Fresh' });
    expectGained(inbox, files.read(INBOX), [`- [ ] ${TODAY} Fresh`]);
  }));

test('deleting an action removes its line and its notes', () =>
  forAnyLists(PHONE, async (vault, home) => {
    await vault.call('delete_action', { id: await chosenId(vault) });
    expect(vault.files.read(HOME)).toBe(withoutChosen(home));
  }));

test('completing an action moves its line and its notes', () =>
  forAnyLists(DONE, async (vault, home, done) => {
    await vault.call('complete_action', { id: await chosenId(vault) });
    expect(vault.files.read(HOME)).toBe(withoutChosen(home));
    expectGained(done, vault.files.read(DONE), [`- [x] ${TODAY} ${home.body}`, ...home.notes]);
  }));

test('moving an action changes only its context tag', () =>
  forAnyLists(PHONE, async (vault, home, phone) => {
    const { action } = await vault.call('update_action', { id: await chosenId(vault), context: '@phone' });
    expect(vault.files.read(HOME)).toBe(withoutChosen(home));
    const line = bare(split(vault.files.read(PHONE))[action.line_number - 1]!);
    expect(line.replace(' @phone', '')).toBe(bare(home.raw[home.start]!).replace(' @home', ''));
    expectGained(phone, vault.files.read(PHONE), [line, ...home.notes]);
  }));

test('setting a due date adds one word', () =>
  forAnyLists(PHONE, async (vault, home) => {
    const { action } = await vault.call('update_action', { id: await chosenId(vault), due: '2030-01-01' });
    expect(await vault.actions()).toContainEqual(action);
    expect(action).toMatchObject({ due: '2030-01-01', line_number: home.start + 1 });
    expect(vault.files.read(HOME).replace(' due:2030-01-01', '')).toBe(home.text);
  }));

test('undo takes back any series of edits, one by one', () => {
  const vault = openVault();
  const edits = {
    add: () => vault.call('add_action', { text: 'Twin', context: '@home' }),
    repeat: () => vault.call('capture', { text: 'Again rec:1d @phone' }),
    capture: () => vault.call('capture', { text: 'Loose' }),
    sweep: () => vault.call('sweep_completed'),
    review: () => vault.call('update_review_dates', { target_type: 'actions' }),
    complete: (id: string) => vault.call('complete_action', { id }),
    remove: (id: string) => vault.call('delete_action', { id }),
    reword: (id: string) => vault.call('update_action', { id, text: 'Reworded' }),
    move: (id: string) => vault.call('update_action', { id, context: '@waiting' }),
  };
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(edits)), fc.nat()), { minLength: 2, maxLength: 6 });
  const property = fc.asyncProperty(listFile, listFile, steps, async (home, phone, chosen) => {
    vault.files.write({ [HOME]: home.text, [PHONE]: phone.text, [DONE]: list() });
    const history = [];
    for (const [name, pick] of chosen) {
      const open = await vault.actions();
      if (open.length === 0) break;
      history.push(vault.files.snapshot());
      await edits[name as keyof typeof edits](open[pick % open.length]!.id);
    }
    for (const before of history.reverse()) {
      await vault.call('undo');
      expect(vault.files.snapshot()).toEqual(before);
    }
  });
  return fc.assert(property, RUNS);
});

const FIELDS = [
  ['# a comment'],
  [''],
  ["budget:   '0450'  # pounds"],
  ['tags:', '  - diy', '- "[[Garden]]"'],
  ['supplier:', '  due: 2020-01-01', '  completed: never'],
  ['note: |', '  ---', '  due: soon'],
  ['broken: [unclosed: "'],
];

test('completing a project adds one line to its front matter, and undo moves it back', () => {
  const vault = openVault();
  const [active, completed] = [projectAt('shed'), projectAt('shed', 'completed')];
  const property = fc.asyncProperty(fc.shuffledSubarray(FIELDS), fillers, saving, async (fields, body, style) => {
    const head = ['---', 'title: Shed', ...fields.flat()];
    const raw = saved([...head, '---', ...body.flat()], style);
    vault.files.write({ [active]: style.bom + raw.join('') });

    await vault.call('complete_project', { title: 'Shed' });
    const expected = raw.toSpliced(head.length, 0, `completed: ${TODAY}${style.endings[0]}`);
    expect(vault.files.read(completed)).toBe(style.bom + expected.join(''));
    await vault.call('undo');
    expect(vault.files.read(active)).toBe(style.bom + raw.join(''));
    expect(vault.files.exists(completed)).toBe(false);
  });
  return fc.assert(property, RUNS);
});

const MARKUP = ['\n', '\r', '\u2028', '\0', '\ud800', '---', '```', '# ', '- [ ] ', ': ', '"', "'", '\\', ' '];
const anyText = fc
  .array(fc.oneof(fc.constantFrom(...MARKUP), fc.string({ unit: 'binary', maxLength: 3 })), { maxLength: 8 })
  .map((parts) => `${parts.join('')}x`);

test('any text becomes one action on one line', () => {
  const vault = openVault();
  const property = fc.asyncProperty(anyText, async (text) => {
    vault.files.write({ [HOME]: list('- [ ] Below') });
    await vault.call('add_action', { text, context: '@home' });
    expect(split(vault.files.read(HOME)).toSpliced(4, 1).join('')).toBe(list('- [ ] Below'));
    expect((await vault.actions()).map(({ line_number }) => line_number)).toEqual([5, 6]);
  });
  return fc.assert(property, RUNS);
});

test('any title is read back as it was written, and adds no field', () => {
  const vault = openVault();
  const property = fc.asyncProperty(anyText, async (typed) => {
    const input = { title: typed, area: 'Health', type: 'standard', folder: 'incubator' } as const;
    const { title, path } = await vault.call('create_project', input);
    const { fields } = await vault.call('get_project', { title });
    expect(fields).toEqual({ area: 'Health', title, type: 'standard', created: TODAY, last_reviewed: TODAY });
    fs.rmSync(path);
  });
  return fc.assert(property, RUNS);
});
