// The commands that a person types every day.
import { describe, expect, test } from 'vitest';
import { COMPLETED, GATED, handOffBox, LAPTOP, WAITING } from '../support/hand-off.ts';

const QUICK = [{ id: 'work', bash: 'echo "$ARGUMENTS $INPUTS_TONE" > said; echo finished' }];

test('add files a capture or keeps it in the inbox, and today and actions show it', async () => {
  const { cli } = handOffBox();
  expect((await cli(['add', 'Call', 'the printer', '@Laptop', 'due:today'])).stdout).toMatch(
    /^Added to @laptop:\n.*Call the printer/,
  );
  const { stdout } = await cli(['add', 'Buy stamps @nowhere due:whenever']);
  expect(stdout).toMatch(/^Added to the inbox:[\s\S]*no list @nowhere[\s\S]*'due:whenever' stays/);

  expect((await cli(['today'])).stdout).toMatch(
    /1 due today. Also 1 in the inbox.\n\nDue today\n {2}Call the printer {2}@laptop\n$/,
  );
  expect((await cli(['actions'])).stdout).toMatch(
    /^@laptop \(2\)\n.*printer due:.*\n.*redirect \+website\n\n1 item in the inbox/,
  );
  expect((await cli(['actions', '@LAPTOP', '+website'])).stdout).toMatch(/^@laptop \(1\)\n.*redirect \+website\n$/);
  expect((await cli(['actions', '@inbox'])).stdout).toContain('Buy stamps');
  expect((await cli(['actions', '+web'])).stdout).toBe('No open actions for +web.\n');
  expect(await cli(['actions', 'laptop'])).toMatchObject({ code: 2, stderr: expect.stringContaining('neither') });
});

test("an action's text cannot move the cursor", async () => {
  const { cli, repo } = handOffBox(QUICK, 'Wipe \u001b[2J\u0008 it due:2020-01-01');
  repo.write({ 'note.md': '- [ ] Wipe \u001b[2J more\n' });
  expect((await cli(['done', 'gone\u001b[2J'])).stderr).toMatch(/^Error: [\P{Cc}\n]*$/u);
  for (const args of [['today'], ['actions'], ['brief', 'daily'], ['done', 'wipe'], ['import', 'note.md']])
    expect((await cli(args)).stdout).toMatch(/^[\P{Cc}\n]*Wipe[\P{Cc}\n]*$/u);
});

test('done takes words in any order and case, or an id, and changes nothing in doubt', async () => {
  const { cli, vault } = handOffBox();
  await cli(['add', 'Fix the LOGIN page @laptop rec:1w']);
  const before = vault.snapshot();
  const several = await cli(['done', 'login', 'fix']);
  expect(several).toMatchObject({ code: 2, stderr: expect.stringContaining('2 open actions match') });
  for (const words of ['logout', ' ', 'laptop']) expect((await cli(['done', words])).code).toBe(2);
  expect(vault.snapshot()).toEqual(before);

  const [id] = several.stdout.split(' ');
  expect((await cli(['done', id!])).stdout).toMatch(/✓ Fix the LOGIN page\nIt comes back:\n.*due:/);
  expect((await cli(['done', 'fix +website'])).stdout).toBe('✓ Fix the login redirect\n');
  expect(vault.read(COMPLETED).match(/^- \[x\]/gm)).toHaveLength(2);
});

describe('delegate', () => {
  test('with no app it stays until the run is settled, and takes a folder as typed', async () => {
    const box = handOffBox(QUICK);
    box.repo.write({ 'sub/keep': '' });
    const flags = ['--cwd', 'sub', '--instructions', 'Be brief', '--input', 'tone=dry', '--no-complete'];
    const { code, stdout } = await box.cli(['delegate', 'login', '--workflow', 'flow', ...flags]);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/finished[\s\S]*Report: /)]);
    expect([box.repo.read('sub/said'), box.whereabouts()]).toEqual(['Be brief dry\n', [LAPTOP]]);
  });

  test('at a gate it says how to answer, as today does', async () => {
    const box = handOffBox();
    const { code, stdout } = await box.cli(['delegate', 'login', '-w', 'flow']);
    const runId = /tarmac workflow approve (\w+)/.exec(stdout)?.[1];
    expect([code, box.whereabouts()]).toEqual([3, [WAITING]]);
    expect((await box.cli(['today'])).stdout).toContain(
      `asks: Build it? · Website\n    tarmac workflow status ${runId}`,
    );
  });

  test('with the app up it returns at once, and a refusal changes nothing', async () => {
    const box = handOffBox([{ id: 'work', bash: 'until [ -e go ]; do sleep 0.05; done' }]);
    await box.serve();
    expect(await box.cli(['delegate', 'login', '-w', 'nope'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no workflow 'nope'"),
    });
    expect(await box.cli(['delegate', 'login', '-w', 'flow'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('The app carries it on'),
    });
    box.repo.write({ go: '' });
    await box.settlesIn(COMPLETED);
  });

  test('a person may set permissions with the app up, and a run may not', async () => {
    const box = handOffBox(QUICK);
    await box.serve();
    const args = ['delegate', 'login', '-w', 'flow', '--permissions', 'all'];
    expect(await box.cli(args, { TARMAC_RUN_ID: 'R' })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Only a person'),
    });
    expect((await box.cli(args)).code).toBe(0);
    await box.settlesIn(COMPLETED);
  });
});

test('brief prints Markdown, or saves it', async () => {
  const { cli, vault } = handOffBox();
  expect((await cli(['brief', 'project', '+website'])).stdout).toMatch(
    /^# Website\n[\s\S]*## Next actions\n\n- Fix the login/,
  );
  expect((await cli(['brief', 'project', 'Website', '--save'])).stdout).toBe(
    `Saved ${vault.path('briefs/projects/website.md')}\n`,
  );
  for (const args of [['monthly'], ['project'], ['daily', 'website']])
    expect((await cli(['brief', ...args])).code).toBe(2);
});

describe('a slip of the hand is answered with the way on', () => {
  test.each([
    [['approve', 'X'], 'Did you mean tarmac workflow approve?'],
    [['workflow', 'approve'], 'Usage: tarmac workflow approve [options] <run>'],
    [['delegate', 'login'], 'tarmac delegate --help'],
    [['brief', 'project'], 'tarmac brief project TITLE'],
    [['call', 'list_action'], '`tarmac call` alone lists the tools'],
  ])('tarmac %j', async (args, advice) => {
    const { code, stderr } = await handOffBox().cli(args);
    expect([code > 0, stderr]).toEqual([true, expect.stringContaining(advice)]);
  });

  test('add names the lists that there are, and a project that is not there', async () => {
    const { cli } = handOffBox();
    expect((await cli(['add', 'Buy stamps @lapto +websit'])).stdout).toMatch(/lists are @laptop\.\n.*'websit'/);
    expect((await cli(['add', 'Buy ink @laptop +website'])).stdout).not.toContain('No project');
  });

  test('call alone lists the tools', async () => {
    expect((await handOffBox().cli(['call'])).stdout).toMatch(/^list_actions {2,}\S/m);
  });

  test('delegate says when the run has no folder of yours to work in', async () => {
    const { cli } = handOffBox(QUICK);
    await cli(['add', 'Compare printers @laptop']);
    expect((await cli(['delegate', 'printers', '-w', 'flow'])).stdout).toContain('a new empty folder');
    expect((await cli(['delegate', 'login', '-w', 'flow'])).stdout).not.toContain('a new empty folder');
  });
});

test('a run can be named by the end of its id, as its report is', async () => {
  const { cli, settlesIn } = handOffBox();
  const [, runId = ''] = /workflow approve (\w+)/.exec((await cli(['delegate', 'login', '-w', 'flow'])).stdout) ?? [];
  const ending = runId.slice(-6).toLowerCase();
  expect((await cli(['workflow', 'status', ending])).stdout).toContain(`Run ${runId} (flow) is paused`);
  expect((await cli(['workflow', 'approve', ending.slice(1)])).code).toBe(2);
  expect((await cli(['workflow', 'approve', ending])).code).toBe(0);
  expect((await cli(['brief', 'run', ending])).stdout).toContain(`run: ${runId}`);
  await settlesIn(COMPLETED);
});

test('a reworked plan is printed once, after the plan that it replaces', async () => {
  const gate = { message: 'Build it?', on_reject: { prompt: 'Rework' } };
  const box = handOffBox([GATED[0]!, { id: 'gate', depends_on: ['plan'], approval: gate }]);
  box.script([{ match: 'Rework', text: 'Second thoughts' }, { text: 'First thoughts' }]);
  const [, runId = ''] =
    /workflow approve (\w+)/.exec((await box.cli(['delegate', 'login', '-w', 'flow'])).stdout) ?? [];
  const { stdout } = await box.cli(['workflow', 'reject', runId]);
  expect(stdout.match(/\w+ thoughts/g)).toEqual(['First thoughts', 'Second thoughts']);
});
