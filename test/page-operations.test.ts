// Operations that do in one call what is one act to the user, or that answer what the page must not guess.
import { describe, expect, test } from 'vitest';
import { LAPTOP, PROJECT } from './support/hand-off.ts';
import { chain, GATE, IN_WORKTREE, type RepositoryBox, repositoryBox } from './worktrees/support.ts';

const readConfig = (box: RepositoryBox) => JSON.parse(box.home.read('config.json'));

async function findActionId(box: RepositoryBox, query = 'login redirect'): Promise<string> {
  return (await box.call('search_actions', { query })).matches[0].id;
}

describe('hand_off', () => {
  const handOff = async (box: RepositoryBox, more: object) =>
    box.call('hand_off', { id: await findActionId(box), workflow: 'flow', ...more });
  const setRepo = (box: RepositoryBox, repo: string | null) =>
    box.call('update_project_repo', { title: 'Website', repo });

  test('saves the settings in time for its run, and remembers the folder in the project', async () => {
    const box = repositoryBox();
    box.save(chain('cat ready'), IN_WORKTREE);
    await setRepo(box, null);
    const [cwd, setup] = [box.repo.root, 'echo set up > ready'];
    const { runId } = await handOff(box, { cwd, remember_folder: true, repository: { folder: cwd, setup } });
    expect((await box.call('get_run', { run_id: runId })).nodes.step0.output).toBe('set up');
    expect(readConfig(box).repositories).toEqual({ [cwd]: { setup } });
    expect(box.vault.read(PROJECT)).toContain(`repo: ${cwd}`);
  });

  test("maps a repo that is another machine's, and leaves it in the vault", async () => {
    const box = repositoryBox();
    box.save(chain('true'));
    await setRepo(box, '/elsewhere/site');
    await handOff(box, { cwd: box.repo.root, remember_folder: true });
    expect(readConfig(box).repo_paths).toEqual({ '/elsewhere/site': box.repo.root });
    expect(box.vault.read(PROJECT)).toContain('repo: /elsewhere/site');
  });

  test('remembers nothing unless asked to', async () => {
    const box = repositoryBox();
    box.save(chain('true'));
    await setRepo(box, null);
    expect(await handOff(box, { cwd: box.repo.root })).toHaveProperty('runId');
    expect(box.vault.read(PROJECT)).not.toContain('repo:');
  });

  test.for([undefined, { setup: 'npm ci', permissions: 'ask' }])(
    'that is refused leaves %o as it was',
    async (entry) => {
      const box = repositoryBox();
      if (entry) box.settings(entry);
      await setRepo(box, null);
      const readState = () => [readConfig(box).repositories, box.vault.read(PROJECT), box.vault.read(LAPTOP)];
      const before = readState();
      const repository = { folder: box.repo.root, setup: 'make', check: 'make test' };
      const refused = await handOff(box, {
        workflow: 'no-such',
        cwd: box.repo.root,
        remember_folder: true,
        repository,
      });
      expect([refused, readState()]).toEqual([{ error: expect.stringContaining('no-such') }, before]);
    },
  );
});

describe('list_action_runs', () => {
  const listRuns = (box: RepositoryBox, id: string) => box.call('list_action_runs', { id });
  const delegate = async (box: RepositoryBox, query?: string) =>
    (await box.call('delegate_action', { id: await findActionId(box, query), workflow: 'flow' })).runId;

  test('gives none of a namesake in another list', async () => {
    const box = repositoryBox();
    box.save(chain(GATE), { mutates_checkout: false });
    const capture = async (text: string) => (await box.call('capture', { text })).action.id;
    await box.call('delegate_action', { id: await capture('Tidy notes @laptop'), workflow: 'flow' });
    expect(await listRuns(box, await capture('Tidy notes'))).toEqual({ runs: [], runToReview: null });
  });

  test("gives the action's current and earlier hand-offs, and not those of a namesake in no project", async () => {
    const box = repositoryBox();
    box.save(chain(GATE), { mutates_checkout: false });
    const earlier = await delegate(box);
    await box.call('cancel_run', { run_id: earlier });
    const current = await delegate(box);
    const id = await findActionId(box);
    const { action } = await box.call('capture', { text: 'Fix the login redirect @laptop' });
    await box.call('delegate_action', { id: action.id, workflow: 'flow' });
    expect(await listRuns(box, id)).toMatchObject({
      runs: [{ runId: current }, { runId: earlier }],
      runToReview: null,
    });
  });

  test('names the run to review until its work is landed', async () => {
    const box = repositoryBox();
    box.save(chain('echo fixed > login.txt'), IN_WORKTREE);
    const runId = await delegate(box);
    const id = await findActionId(box, 'Review and merge');
    expect(await listRuns(box, id)).toEqual({ runs: [], runToReview: runId });
    const { branch } = await box.workflow('discard', runId, '--yes');
    const { action } = await box.call('capture', { text: `Review and merge ${branch}` });
    expect((await listRuns(box, action.id)).runToReview).toBeNull();
  });

  test('is empty for an unknown id', async () => {
    expect(await listRuns(repositoryBox(), 'no-such-id')).toEqual({ runs: [], runToReview: null });
  });
});

test("a waiting approval's subject is a plan if its first line says so", async () => {
  const box = repositoryBox();
  for (const message of ['Carry out this plan?', 'Go on?\nThe plan is ready', 'Water the plants?'])
    await box.call('request_approval', { message: message.split('\n')[0], details: message.split('\n')[1] });
  const { approvals } = await box.call('list_approvals');
  expect(approvals.map(({ subject }) => subject)).toEqual(['plan', 'other', 'other']);
});

test('add_repository lists a folder, and keeps the level of one that is listed', async () => {
  const box = repositoryBox();
  const folder = box.repo.root;
  await box.call('add_repository', { folder });
  expect(readConfig(box).repositories).toEqual({ [folder]: { permissions: 'edit' } });
  await box.call('set_permission_level', { folder, permissions: 'ask' });
  expect(await box.call('add_repository', { folder })).toMatchObject({ folder, permissions: 'ask' });
  expect(await box.call('add_repository', { folder: `${folder}/missing` })).toHaveProperty('error');
});

test('audit_repository establishes standards only if there are none', async () => {
  const box = repositoryBox({ 'Button.tsx': 'export const Button = () => <button type="button">Go</button>;\n' });
  const audit = () => box.call('audit_repository', { project_path: box.repo.root });
  const readStandards = () => Object.entries(box.repo.snapshot()).filter(([file]) => file.includes('standards'));
  expect(await audit()).toHaveProperty('report_path');
  const established = readStandards();
  box.repo.write({ 'Card.tsx': 'export const Card = () => <div style={{ color: "#123456" }} />;\n' });
  expect(await audit()).toHaveProperty('report_path');
  expect([established.length > 0, readStandards()]).toEqual([true, established]);
});
