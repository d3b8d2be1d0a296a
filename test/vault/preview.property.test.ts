// The page shows an edit before the core has written it. What it shows must be what the files then say.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FIELD_KEYS, getField, INPUT_FIELD_KEYS } from '../../src/shared/vault/fields.ts';
import type { Step } from '../../src/shared/vault/step-inputs.ts';
import { applyToActions, applyToProjects, previewSteps } from '../../src/shared/vault/steps.ts';
import { runs } from '../support/seed.ts';
import { HOME, INBOX, list, openVault, PHONE, project, projectAt, type TestVault, TODAY, WAITING } from './support.ts';

const DAYS = ['2026-01-31', TODAY, '2026-04-01'];
const CANDIDATES = [...DAYS, '2w', '+1m', 'high', 'medium', 'low'];

/** From the table, so that a new field is tried in all of its spellings without a change here. */
const valuesOf = (key) => CANDIDATES.filter((value) => getField(key).read(value) === value);

const FIELD_WORDS = FIELD_KEYS.flatMap((key) =>
  getField(key).spellings.flatMap((spelling) => {
    if ('symbols' in spelling) return Object.values(spelling.symbols).flatMap((symbols) => symbols.slice(0, 2));
    const marks = 'prefix' in spelling ? [spelling.prefix, spelling.prefix.toUpperCase()] : [`${spelling.emoji[0]} `];
    return marks.flatMap((mark) => valuesOf(key).map((value) => mark + value));
  }),
);

const word = fc.oneof(
  fc.constantFrom('Call', 'the roofer', '2026-02-03', '[[A note]]', '^block', 'est:2h', 'Review and merge main', 'é'),
  fc.constantFrom('@home', '@phone', '@Phone', '@waiting', '@maria', '+shed', '+2027', '+44', '+VAT', 'due:fri'),
  fc.constantFrom(...FIELD_WORDS),
);
const words = fc.array(word, { minLength: 1, maxLength: 5 }).map((all) => all.join(' '));

const storedAction = fc
  .tuple(fc.constantFrom('- [ ] ', '- [ ] 2026-01-05 ', '* [/] 2026-02-20 ', '1. [ ] '), words, words, fc.nat(7))
  .map(([box, body, subTask, below]) => box + body + (['\n    A note', `\n    - [ ] ${subTask}`, '\n'][below] ?? ''));
const storedActions = fc.array(storedAction, { maxLength: 3 });

const storedVault = fc.record({
  [HOME]: storedActions.map((actions) => list(...actions)),
  [PHONE]: fc.tuple(storedActions, storedActions).map(([next, waiting]) => list('', ...next, '## Waiting', ...waiting)),
  [WAITING]: storedActions.map((actions) => list(...actions)),
  [INBOX]: storedActions.map((actions) => list(...actions)),
});

const PROJECTS = {
  [projectAt('shed')]: project('Shed'),
  [projectAt('2027', 'incubator')]: project('Next year'),
  [projectAt('idle')]: project('Idle', 'started: 2026-01-01'),
  [projectAt('over', 'completed')]: project('Over', 'completed: 2026-02-01'),
};

const some = (shape) => fc.record(shape, { requiredKeys: [] });
const fieldValues = (...more) =>
  Object.fromEntries(INPUT_FIELD_KEYS.map((key) => [key, fc.constantFrom(...valuesOf(key), ...more)]));
const context = fc.constantFrom('@home', 'phone', '@waiting', '@deferred', '@incubating');
const filename = fc.constantFrom('2027', 'idle', 'over');
const stepWith = (kind, required, optional = {}) =>
  fc.tuple(fc.record(required), some(optional)).map(([fields, more]) => ({ do: kind, ...fields, ...more }));

/** `id` is a number here, and picks one of the actions that the vault turns out to have. */
const id = fc.nat();
const tag = fc.constantFrom('shed', '+2027');
const day = fc.constantFrom(...DAYS);
const update = stepWith(
  'update',
  { id },
  {
    text: words,
    context,
    project: fc.option(tag),
    leave_project: fc.constant('shed'),
    date: day,
    ...fieldValues(null),
  },
);
const step = fc.oneof(
  update,
  update,
  stepWith('capture', { text: words }),
  stepWith('add', { text: words, context }, { project: tag, action_date: day, ...fieldValues() }),
  stepWith('complete', { id }, { completion_date: day }),
  stepWith('delete', { id }),
  stepWith('update_project', { filename }, { due: fc.option(day), last_reviewed: day, type: fc.constant('habit') }),
  stepWith('move_project', { filename, folder: fc.constantFrom('active', 'incubator', 'completed', 'descoped') }),
);

async function readMirror({ call }: TestVault) {
  const { listRefs, lists, shelves } = await call('mirror_vault');
  const actions = lists.flatMap(({ items }) => items!).map((action) => ({ ...action, key: action.id }));
  return { listRefs, actions, projects: shelves.flatMap(({ items }) => items!) };
}

/** Without what only the files can tell: ids, line numbers and a moved project's path. */
const comparable = ({ actions, projects }) => ({
  actions: actions.map(({ id, key, line_number, lastLineNumber, ...rest }) => rest),
  projects: Object.fromEntries(projects.map(({ path, ...rest }) => [rest.filename, rest])),
});

test('the preview of any edit equals what the core writes, however often it is applied', async () => {
  const vault = openVault(PROJECTS);
  const caller = { door: 'cli' } as const;
  const counts = { tried: 0, written: 0 };
  const property = fc.asyncProperty(
    storedVault,
    fc.array(step, { minLength: 1, maxLength: 3 }),
    async (files, drawn) => {
      vault.files.write(files);
      const before = await readMirror(vault);
      const withId = (each) => ({ ...each, id: before.actions[each.id % before.actions.length]?.id ?? 'none' });
      const steps: Step[] = drawn.map((each) => ('id' in each ? withId(each) : each));
      // One edit changes a project once.
      fc.pre(new Set(steps.map((each, index) => each.filename ?? index)).size === steps.length);

      counts.tried++;
      const outcome = await vault.core.invoke('edit_vault', { steps, description: 'The edit' }, { caller });
      if (!outcome.ok) return void expect(outcome.error.code).not.toBe('internal');
      counts.written++;
      const written = await readMirror(vault);
      await vault.core.invoke('undo', {}, { caller });

      let keys = 0;
      const effects = previewSteps(steps, before, TODAY, (action, old) => ({
        ...action,
        key: old?.key ?? `new ${keys++}`,
      }));
      const apply = (shown) => ({
        ...shown,
        actions: applyToActions(effects, shown),
        projects: applyToProjects(effects, shown.projects),
      });
      expect(comparable(apply(before))).toEqual(comparable(written));
      expect(apply(apply(before))).toEqual(apply(before));
    },
  );
  await fc.assert(property, { numRuns: runs(200) });
  expect(counts.written).toBeGreaterThan(counts.tried / 2);
});
