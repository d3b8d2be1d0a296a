// Edits of lists that no rule shaped: any line may follow any other, at any depth and with any line ending.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Step } from '../../src/shared/vault/step-inputs.ts';
import { runs } from '../support/seed.ts';
import { DONE, HOME, INBOX, openVault, PHONE, type TestVault } from './support.ts';

const MARGINS = ['', '', '', '', '  ', '  ', ' ', '    ', '\t', '> ', '>   '];
const TASKS = ['- [ ] #', '- [ ] # @home', '* [/] # rec:1d', '1. [ ] #', '- [x] #', '- [x] # rec:1w', '- [-] #'];
const OTHERS = [
  '',
  '',
  'Prose #',
  '- Bullet #',
  '# Title',
  '## Waiting',
  '## Garden',
  '---',
  '<!-- # -->',
  'a\0e\u0301\u2028#',
];
const BLOCKS = [
  ['- [ ] #', '  ```', 'x', '```'],
  ['- [ ] #', '  ```sh', '  x'],
  ['- [ ] #', '  ## Waiting'],
  ['```', '- [ ] Code #', '```'],
  ['~~~', '## Deferred', '', '~~~'],
];
const HEADS = [[], ['---', 'title: List', '---'], ['---', 'title: List', '---', '']];

const block = fc
  .tuple(
    fc.constantFrom(...MARGINS),
    fc.constantFrom(...[...TASKS, ...TASKS, ...OTHERS].map((line) => [line]), ...BLOCKS),
  )
  .map(([margin, all]) => all.map((line) => margin + line));

/** Each `#` that stands for a word becomes one that no other line has. */
const listText = (name: string) =>
  fc
    .tuple(
      fc.constantFrom('', '\uFEFF'),
      fc.constantFrom(...HEADS),
      fc.array(block, { minLength: 1, maxLength: 8 }),
      fc.constantFrom(['\n'], ['\r\n'], ['\r'], ['\n', '\r\n']),
      fc.boolean(),
    )
    .map(([bom, head, blocks, endings, endsOpen]) => {
      const all = [...head, ...blocks.flat()].map(
        (line, index) => line.replace(/(?<!#)#(?!#| Title)/, `${name}${index}w`) + endings[index % endings.length],
      );
      return bom + (endsOpen ? all.join('').replace(/(?<=\S)[\r\n]+$/, '') : all.join(''));
    });

const vaults = fc.record({
  [HOME]: listText('H'),
  [PHONE]: listText('P'),
  [INBOX]: listText('I'),
  [DONE]: listText('D'),
});

const VERBS = ['complete', 'delete', 'move', 'reword', 'reopen', 'add', 'capture'] as const;

const wordsIn = (files: Record<string, string>) =>
  new Set(
    Object.values(files)
      .join()
      .match(/[HPID]\d+w/g),
  );

async function openActions({ actions, call }: TestVault) {
  return [...(await actions()), ...(await call('list_inbox')).items];
}

/** Whether the call was made. It may be refused, with a reason and with no file changed. */
async function attempt({ call, files }: TestVault, ...[name, input]: Parameters<TestVault['call']>) {
  const before = files.snapshot();
  try {
    await call(name, input);
    return true;
  } catch (error) {
    expect(String(error)).toMatch(/open sub-task|chosen twice|never closes/);
    expect(files.snapshot()).toEqual(before);
    return false;
  }
}

test('no edit loses a word, hides or reveals another action, or changes its state; and undo gives back every byte', () => {
  const vault = openVault();
  const { files, call } = vault;
  const choices = fc.array(fc.tuple(fc.constantFrom(...VERBS, 'sweep'), fc.nat(20)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(vaults, choices, async (texts, chosen) => {
    const before = files.write(texts).snapshot();
    const open = await openActions(vault);
    const done = (await call('list_completed_actions')).actions;
    const steps = chosen.flatMap(([verb, pick]): Step | [] => {
      const among = verb === 'reopen' ? done : open;
      const id = among[pick % among.length]?.id;
      if (verb === 'add') return { do: 'add', text: 'Fresh', context: '@phone' };
      if (verb === 'capture') return { do: 'capture', text: 'Fresh' };
      if (!id || verb === 'sweep') return [];
      if (verb === 'move') return { do: 'update', id, context: '@phone' };
      return verb === 'reword' ? { do: 'update', id, due: '2030-01-01' } : { do: verb, id };
    });
    const isMade = await (steps.length > 0
      ? attempt(vault, 'edit_vault', { steps, description: 'The edit' })
      : attempt(vault, 'sweep_completed'));
    const after = files.snapshot();
    if (!isMade || JSON.stringify(after) === JSON.stringify(before)) return;

    if (!steps.some((step) => step.do === 'delete')) expect(wordsIn(after)).toEqual(wordsIn(before));
    const now = await openActions(vault);
    const ids = new Set(steps.flatMap((step) => ('id' in step ? step.id : [])));
    const left = open.filter(({ id }) => !ids.has(id));
    expect(now.map(({ text }) => text)).toEqual(expect.arrayContaining(left.map(({ text }) => text)));
    // An action that leaves its heading takes its sub-tasks along.
    const leftStates = open.filter(({ id, state }) => ids.has(id) && state !== 'next').map(({ state }) => state);
    for (const { text, state, file_path } of left.filter(({ state }) => !leftStates.includes(state)))
      expect(now.find((one) => one.text === text && one.file_path === file_path)?.state ?? state).toBe(state);
    const revealed = now.filter(({ text }) => text.startsWith('Code') && !open.some((one) => one.text === text));
    expect(revealed).toEqual([]);
    expect(now.filter(({ text }) => text === 'Fresh')).toHaveLength(steps.filter((step) => 'text' in step).length);

    await call('undo');
    expect(files.snapshot()).toEqual(before);
  });
  return fc.assert(property, { numRuns: runs(100) });
});
