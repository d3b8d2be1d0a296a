import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { faultAt } from '../support/faults.ts';
import { kill } from '../support/sandbox.ts';
import { DONE, HOME, list, openVault, PHONE, project, projectAt, type TestVault } from './support.ts';

const FILES = {
  [HOME]: list('- [ ] Sweep @home', '  Under the stairs too.', '- [ ] Mop @home'),
  [PHONE]: list('- [ ] Ring Jo @phone'),
  // Long enough that only its top is read, and the rest copied.
  [DONE]: list(...Array(2000).fill('- [x] 2026-01-01 Long ago, in the café')),
  [projectAt('shed')]: project('Shed'),
  [projectAt('fence')]: project('Fence'),
};

type Request = [tool: string, input: object];

const completing = async ({ idOf }: TestVault): Promise<Request> => [
  'complete_action',
  { id: await idOf('Sweep'), completion_date: '2026-02-02' },
];

/** Each with words that must be in some file at every moment. */
const MOVES: [string, (vault: TestVault) => Promise<Request>, string][] = [
  ['completing an action', completing, 'Under the stairs'],
  [
    'moving an action',
    async ({ idOf }) => ['update_action', { id: await idOf('Sweep'), context: '@phone' }],
    'Under the stairs',
  ],
  ['moving a project', async () => ['update_project_area', { title: 'Shed', new_area: 'Career' }], 'title: Shed'],
];

function reset({ files }: TestVault) {
  fs.rmSync(files.root, { recursive: true });
  return files.write(FILES).snapshot();
}

/** Makes the call once for each of its changes to the disk, with the fault there, and at last with none. */
async function* withEachFault(vault: TestVault, fault: 'kill' | 'full', [tool, input]: Request) {
  for (let position = 1; ; position++) {
    reset(vault);
    const result = await vault.box.cli(['call', tool, JSON.stringify(input)], faultAt(position, fault));
    if (!result.stderr.includes('fault injected')) return;
    yield result;
  }
}

async function outcomes(vault: TestVault, [tool, input]: Request) {
  const before = reset(vault);
  await vault.box.cli(['call', tool, JSON.stringify(input)]);
  return { before, after: vault.files.snapshot() };
}

const visible = (files: Record<string, string>) =>
  Object.entries(files).flatMap(([name, text]) => (path.basename(name).startsWith('.') ? [] : text));

describe.each(MOVES)('%s', (_, makeRequest, words) => {
  test('killed at any step loses nothing, and the next call finishes or drops it', async () => {
    const vault = openVault(FILES);
    const request = await makeRequest(vault);
    const { before, after } = await outcomes(vault, request);
    const copiesSeen = new Set<number>();
    for await (const _ of withEachFault(vault, 'kill', request)) {
      const left = visible(vault.files.snapshot());
      expect([...visible(before), ...visible(after)]).toEqual(expect.arrayContaining(left));
      copiesSeen.add(left.filter((text) => text.includes(words)).length);
      await vault.actions();
      expect([before, after]).toContainEqual(vault.files.snapshot());
    }
    // Two copies show that a kill did fall between the two files.
    expect(copiesSeen).toEqual(new Set([1, 2]));
  });

  test('on a disk that fills at any step either fails and changes nothing, or succeeds', async () => {
    const vault = openVault(FILES);
    const request = await makeRequest(vault);
    const { before, after } = await outcomes(vault, request);
    for await (const { code, stdout } of withEachFault(vault, 'full', request)) {
      expect(vault.files.snapshot()).toEqual(code === 0 ? after : before);
      if (code !== 0) expect(stdout).toContain('no space left');
    }
  });
});

test.each(['kill', 'full'] as const)(
  'of two projects that move together, each ends in one place at any %s',
  async (fault) => {
    const vault = openVault(FILES);
    const steps = ['shed', 'fence'].map((filename) => ({ do: 'move_project', filename, folder: 'incubator' }));
    const request: Request = ['edit_vault', { steps, description: 'The edit' }];
    const { before, after } = await outcomes(vault, request);
    expect(after).not.toEqual(before);
    for await (const _ of withEachFault(vault, fault, request)) {
      await vault.actions();
      expect([before, after]).toContainEqual(vault.files.snapshot());
    }
  },
);

test("a later release's journal is left for that release to finish", async () => {
  const { box, call, refusal } = openVault();
  await call('capture', { text: 'One' });
  const journal = `vaults/${fs.readdirSync(box.home.path('vaults'))[0]}/journal`;
  box.home.write({ [journal]: '{"version":2}' });
  expect(await refusal('capture', { text: 'Two' })).toContain('has format version 2');
  expect(box.home.read(journal)).toBe('{"version":2}');
});

test('an edit made by hand between a crash and its recovery is kept', async () => {
  const vault = openVault(FILES);
  for await (const _ of withEachFault(vault, 'kill', await completing(vault))) {
    vault.files.write({ [HOME]: vault.files.read(HOME).replace('- [ ] Mop', '- [ ] Dust\n- [ ] Mop') });
    const open = await vault.texts();
    const done = (await vault.call('list_completed_actions', { since: '2026-02-01' })).actions.map(({ text }) => text);
    expect([...open, ...done].sort()).toEqual(['Dust', 'Mop', 'Ring Jo', 'Sweep']);
  }
});

test('four writing processes, two of them killed again and again, lose no acknowledged action', async () => {
  const backlog = list(...Array.from({ length: 3000 }, (_, index) => `- [ ] Old ${index} @home`));
  const { box, files, texts, call } = openVault({ [HOME]: backlog });
  const added = new Set<string>();
  const completed = new Set<string>();

  async function write(name: string, killAfter: number) {
    const server = await box.mcp();
    const jobs = Array.from({ length: 20 }, async (_, index) => {
      const text = `Job ${name}-${index}`;
      const { action } = await server.json('capture', { text: `${text} @home` });
      added.add(text);
      if (index === killAfter) server.child.kill('SIGKILL');
      if (index % 2 === 1) return;
      if (!(await server.call('complete_action', { id: action.id })).isError) completed.add(text);
      if (index + 20 === killAfter) server.child.kill('SIGKILL');
    });
    const failures = (await Promise.allSettled(jobs)).filter(({ status }) => status === 'rejected');
    await kill(server.child);
    return failures;
  }
  async function writeAndDie(name: string) {
    for (const killAfter of [3, 11, 22, 30]) await write(`${name}${killAfter}`, killAfter);
  }
  const [first, second] = await Promise.all([write('a', -1), write('b', -1), writeAndDie('c'), writeAndDie('d')]);
  expect([...first, ...second]).toEqual([]);

  const open = (await texts()).filter((text) => text.startsWith('Job'));
  const done = (await call('list_completed_actions', { limit: 1000 })).actions.map(({ text }) => text);
  expect([...open, ...done]).toEqual(expect.arrayContaining([...added]));
  expect(done).toEqual(expect.arrayContaining([...completed]));
  expect(completed.size).toBeGreaterThanOrEqual(20);
  expect(new Set([...open, ...done]).size).toBe(open.length + done.length);
  expect(files.read(HOME).replace(/^- \[ \] \S+ Job \w+-\d+ @home\n/gm, '')).toBe(backlog);
  expect(files.read(DONE).replace(/^- \[x\] \S+ \S+ Job \w+-\d+ @home\n/gm, '')).toBe(list());
  expect(Object.keys(files.snapshot())).toEqual([DONE, HOME, PHONE].map(path.normalize));
});

test('two homes that share a vault lose no action', async () => {
  const { box, texts } = openVault();
  const elsewhere = { TARMAC_HOME: box.root.path('other'), EXECUTION_SYSTEM_MCP_CONFIG: box.home.path('config.json') };
  const servers = await Promise.all([box.mcp(), box.mcp([], elsewhere)]);
  const jobs = Array.from({ length: 60 }, (_, index) => `Job ${index}`);
  await Promise.all(jobs.map((text, index) => servers[index % 2]!.json('capture', { text: `${text} @home` })));
  expect((await texts()).sort()).toEqual(jobs.sort());
});
