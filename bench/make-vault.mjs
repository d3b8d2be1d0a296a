// A made-up vault of any size. Half of its projects are active, and completed.md has three lines per open action.
import fs from 'node:fs';
import path from 'node:path';

const AREAS = ['Health', 'Career', 'Home', 'Finance', 'Learning', 'Family', 'Community', 'Hobbies'];
const FOLDERS = Object.entries({ active: 10, incubator: 4, completed: 5, descoped: 1 }).flatMap(([folder, share]) =>
  Array(share).fill(folder),
);
const CONTEXTS = ['laptop', 'laptop', 'phone', 'phone', 'home', 'office', 'errands', 'reading', 'agenda'];
const LISTS = [...CONTEXTS.map((name) => `contexts/@${name}`), '@waiting', '@deferred', '@incubating'];
const STEPS = ['Draft the checklist', 'Ask about the quote', 'Compare three options', 'Print the café menu', 'File it'];
const PROSE = 'Last time the cost ran over by a fifth, so leave some slack. '.repeat(4);

const cycle = (items, index) => items[index % items.length];
const day = (index) => new Date(Date.UTC(2026, 0, 1 + (index % 365))).toISOString().slice(0, 10);

export const projectTitle = (index) => `Plan the garden, part ${index}`;
export const projectFilename = (index) => `plan-the-garden-part-${index}`;

/** Fills `root` and returns the config that points at it. */
export function makeVault(root, { projects, actions }) {
  function write(name, fields, body) {
    const file = path.join(root, 'docs/execution_system', `${name}.md`);
    const head = Object.entries({ ...fields, last_reviewed: day(0) }).map(([key, value]) => `${key}: ${value}\n`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, `---\n${head.join('')}---\n${body}`);
  }

  for (let index = 0; index < projects; index++) {
    const [area, title] = [cycle(AREAS, Math.floor(index / FOLDERS.length)), projectTitle(index)];
    const fields = { area, title, type: 'standard', created: day(index), ...(index % 3 === 0 && { due: day(index) }) };
    const sections = ['Purpose', 'Outcome', 'Ideas'].map((heading) => `\n## ${heading}\n\n${PROSE}\n`);
    const name = `10k-projects/${cycle(FOLDERS, index)}/${area.toLowerCase()}/${projectFilename(index)}`;
    write(name, fields, `# ${title}\n${sections.join('')}`);
  }

  // Every active project but each tenth has actions.
  const busyProject = (index) => (Math.floor(index / 9) * FOLDERS.length + (index % 9)) % projects;
  const words = (index, list) =>
    `${day(index)} ${cycle(STEPS, index)} for visit ${index} ${path.basename(list)} +${projectFilename(busyProject(index))}`;
  const lists = new Map(LISTS.map((list) => [list, []]));
  for (let index = 0; index < actions; index++) {
    const list = cycle(LISTS, index);
    lists.get(list).push(`- [ ] ${words(index, list)}\n`);
  }
  for (const [list, lines] of lists) write(`00k-next-actions/${list}`, { title: 'List' }, lines.join(''));
  const done = Array.from({ length: actions * 3 }, (_, index) => `- [x] ${day(index)} ${words(index, '@home')}\n`);
  write('00k-next-actions/completed', { title: 'Completed' }, done.join(''));

  return { execution_system_repo_path: root, areas: AREAS.map((name) => ({ name, kebab: name.toLowerCase() })) };
}
