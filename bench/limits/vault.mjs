// The limits of the vault and of its briefs.
const MB = 2 ** 20;
const LISTS = 'vault/docs/execution_system/00k-next-actions';
const PROJECT = 'vault/docs/execution_system/10k-projects/active/work/shed.md';

const filling = (unit, bytes) => unit.repeat(Math.floor(bytes / Buffer.byteLength(unit)));

async function inTurn(user, ...calls) {
  let result;
  for (const [name, input] of calls) {
    result = await user.call(name, input);
    if (!result.ok) break;
  }
  return result;
}

/** Reads the words of every line of a list, adds to it, completes from it and undoes that. */
const workOn = (list) => (user) => {
  user.write({ [`${LISTS}/contexts/@home.md`]: list(), [PROJECT]: '# Shed' });
  return inTurn(
    user,
    ['audit_orphan_projects'],
    ['add_action', { text: 'Sweep', context: '@home' }],
    ['complete_action', { file_path: 'contexts/@home.md', line_number: 1 }],
    ['undo'],
  );
};

const editProject = (text) => (user) => {
  user.write({ [PROJECT]: text() });
  return inTurn(
    user,
    ['search_projects', { query: 'no such words' }],
    ['update_project_due_date', { title: 'shed', due_date: '2030-01-01' }],
  );
};

/** A case for each shape that a file of so many bytes may have. */
const ofSize = (kind, work, shapes) =>
  Object.entries(shapes).map(([shape, text]) => ({
    name: `vault: ${kind} of 64 MB, ${shape}`,
    below: work(() => text(63 * MB)),
    past: work(() => text(65 * MB)),
    refusal: /64 MB/,
  }));

const ofLines = (shape, line) => ({
  name: `vault: a million lines, ${shape}`,
  below: workOn(() => line.repeat(999_000)),
  past: workOn(() => line.repeat(1_000_001)),
  refusal: /million lines/,
});

const argument = (name, tool, most, input) => ({
  name: `vault: ${name}`,
  below: (user) => user.call(tool, input(most)),
  past: (user) => user.call(tool, input(most + 1)),
  refusal: new RegExp(String(most)),
});

const withConfig = (bytes) => (user) => {
  user.configure({ remark: 'x'.repeat(bytes) });
  return user.call('list_areas');
};

const withWords = (count) => (user) => {
  user.write({ [`${LISTS}/inbox.md`]: `- [ ] ${'a '.repeat(count)}@home` });
  return user.call('list_inbox');
};

const withEscapes = (length) => editProject(() => `---\nnote: "${filling('\\"', length)}"\n---\n`);

/** Ticked actions, each inside the last. An open one at the bottom keeps all that it counts as being inside. */
const nested = (levels) => (user) => {
  const all = Array.from(
    { length: levels },
    (_, depth) => `${' '.repeat(depth)}- [${depth < levels - 1 ? 'x' : ' '}] a\n`,
  );
  user.write({ [`${LISTS}/inbox.md`]: all.join('') });
  return user.call('sweep_completed');
};

const undoing = (count) => (user) =>
  inTurn(user, ...Array(count).fill(['capture', { text: 'Sweep' }]), ...Array(count).fill(['undo']));

const briefOn = (count, length) => (user) => {
  user.write({ [`${LISTS}/inbox.md`]: `- [ ] ${'*'.repeat(length)} due:2020-01-01\n`.repeat(count) });
  return user.call('get_brief', { kind: 'daily' });
};

const ACTION =
  '- [ ] 2026-01-02 Ask about the quote for the garden wall, and for the gate @home +shed due:2026-02-01\n';

export default [
  ...ofSize('a list', workOn, {
    'usual lines': (bytes) => filling(ACTION, bytes),
    'one line of words': (bytes) => `- [ ] ${filling('@a ', bytes)}`,
    'one line of [[': (bytes) => `- [ ] ${filling('[[', bytes)}`,
    'one line of accents': (bytes) => `- [ ] +a${filling('\u0301\u0323', bytes)}`,
    'one indented fence': (bytes) => `- [ ] a\n${filling('\t', bytes)}\`\`\``,
  }),
  ...ofSize('a project', editProject, { notes: (bytes) => filling(ACTION, bytes) }),
  {
    name: 'vault: front matter of 3 million characters',
    below: withEscapes(2_999_000),
    past: withEscapes(3_000_000),
    refusal: /million characters/,
  },
  { name: 'vault: 200 characters of indentation', below: nested(200), past: nested(1000), cut: /"moved": ?799/ },
  ofLines('all alike', '- [ ] a\n'),
  ofLines('open fences', '- ```\r'),
  { name: 'vault: 10,000 words on a line', below: withWords(9999), past: withWords(10_000), cut: /"context": ?null/ },
  { name: 'vault: a config of 1 MB', below: withConfig(MB - 1000), past: withConfig(MB), refusal: /1 MB/ },
  argument('a text of 10,000 characters', 'capture', 10_000, (length) => ({ text: '['.repeat(length) })),
  argument('a name of 1,000 characters', 'list_projects', 1000, (length) => ({ filter_area: 'a'.repeat(length) })),
  argument('a filename of 252 bytes', 'create_project', 252, (length) => ({
    title: 'a'.repeat(length),
    area: 'Work',
    type: 'standard',
    folder: 'active',
  })),
  argument('an array of 10,000 entries', 'update_review_dates', 10_000, (length) => ({
    filter_names: Array.from({ length }, (_, index) => `Project ${index}`),
  })),
  { name: 'vault: 50 steps of undo', below: undoing(50), past: undoing(51), refusal: /Nothing to undo/ },
  { name: 'briefs: a section of 20 items', below: briefOn(20, 9), past: briefOn(50_000, 9), cut: /more, of 50,000/ },
  { name: 'briefs: an item of 240 characters', below: briefOn(1, 240), past: briefOn(1, 10 * MB), cut: /…/ },
];
