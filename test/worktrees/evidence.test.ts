import { expect, test } from 'vitest';
import { chain, GATE, repositoryBox } from './support.ts';

const byPath = ({ files }) => Object.fromEntries(files.map((file) => [file.path, file]));

test('the changes hold every kind of change, committed or not, and leave the repository as it was', async () => {
  const moved = 'line\n'.repeat(20);
  const box = repositoryBox({
    'login.txt': 'broken\n',
    old: moved,
    gone: 'gone\n',
    swap: 'file\n',
    '.gitignore': 'ignored\n',
  });
  box.user.write({
    '.gitconfig': `${box.user.read('.gitconfig')}[diff]\nnoprefix = true\nexternal = false\n[color]\nui = always\n`,
  });
  const steps = [
    'echo fixed > login.txt; git commit -qam Fix',
    `mv old new; rm gone swap; mkdir swap; echo inner > swap/inner; touch ignored; echo hi > ':a *"é'; printf '\\0' > image`,
  ];
  const { runId, cwd } = await box.work([...steps, GATE]);
  const before = [box.standing(cwd), box.git('count-objects')];
  const { changes, round, sinceLastRound } = await box.call('get_evidence', { run_id: runId, node_id: 'gate' });
  expect(byPath(changes)).toMatchObject({
    'login.txt': {
      status: 'modified',
      additions: 1,
      deletions: 1,
      patch: expect.stringMatching(/\+\+\+ b\/login.txt\n.*\n-broken\n\+fixed\n$/),
    },
    new: { status: 'renamed', oldPath: 'old', additions: 0 },
    gone: { status: 'deleted', deletions: 1 },
    swap: { status: 'deleted', patch: expect.stringMatching(/\n-file\n$/) },
    'swap/inner': { status: 'added' },
    ':a *"é': { status: 'added', patch: expect.stringMatching(/\+hi\n$/) },
    image: { omitted: 'binary' },
  });
  expect([changes.fileCount, round, sinceLastRound]).toEqual([7, 1, undefined]);
  expect([box.standing(cwd), box.git('count-objects')]).toEqual(before);
  expect((await box.cli(['workflow', 'diff', runId])).stdout).toMatch(/image is not shown.*\+fixed.*7 files changed/s);
});

test("a gate's second round shows what changed since its first, in the user's own folder too", async () => {
  const box = repositoryBox();
  const accept = { id: 'accept', approval: { message: 'Well?', decisions: [{ id: 'approve' }, { id: 'again' }] } };
  const nodes = chain(
    'mktemp fileXXXX; git add .; git commit -qm More; git gc -q --prune=now; mktemp looseXXXX',
    accept,
  );
  box.save([
    { id: 'rounds', loop_group: { max_iterations: 3, until_bash: 'test $accept.output.decision = approve', nodes } },
  ]);
  const { runId, cwd } = await box.workflow('run', 'flow');
  const latest = (await box.workflow('respond', runId, 'again')).nodes['rounds.step0'].output.split('\n');
  const { changes, sinceLastRound, round } = await box.call('get_evidence', {
    run_id: runId,
    node_id: 'rounds.accept',
  });
  expect([cwd, round, changes.fileCount]).toEqual([box.repo.root, 2, 4]);
  expect(Object.keys(byPath(sinceLastRound))).toEqual(latest);
});

test('what comes next leaves out the nodes that only another decision starts', async () => {
  const box = repositoryBox();
  const after = (id: string, on: string, more = {}) => ({ id, depends_on: [on], bash: 'true', ...more });
  box.save([
    { id: 'gate', approval: { message: 'Well?', decisions: [{ id: 'approve' }, { id: 'redo' }] } },
    after('ship', 'gate', { when: "$gate.decision == 'approve'" }),
    after('redo', 'gate', { when: "$gate.decision == 'redo'" }),
    after('recheck', 'redo'),
    after('tidy', 'redo', { trigger_rule: 'all_done' }),
    after('maybe', 'gate', { when: "$gate.decision == 'redo' || $gate.text != ''" }),
  ]);
  const { runId } = await box.workflow('run', 'flow');
  expect((await box.call('get_evidence', { run_id: runId, node_id: 'gate' })).next).toEqual(['ship', 'tidy', 'maybe']);
});

test('plan and checks come from upstream only, through includes and child runs, with exit codes', async () => {
  const box = repositoryBox();
  box.save(chain({ id: 'think', prompt: 'Think' }), { name: 'block' });
  box.save(
    [
      { id: 'good', bash: 'echo fine; echo "# Notes" > "$ARTIFACTS_DIR/notes.md"' },
      { id: 'bad', bash: 'echo broken >&2; exit 7' },
      { id: 'told', bash: `echo '{"exit_code": 3, "output": "2 failed"}'` },
      { id: 'aside', bash: 'true' },
      { ...GATE, depends_on: ['good', 'bad', 'told'], trigger_rule: 'all_done' },
      { id: 'after', depends_on: ['gate'], bash: 'true' },
    ],
    { name: 'child' },
  );
  const { runId, approvals } = await box.work([
    { id: 'first', include: 'block' },
    { id: 'sub', workflow: 'child' },
    'true',
  ]);
  expect(await box.call('get_evidence', { run_id: runId, node_id: approvals[0].nodeId })).toMatchObject({
    plan: [{ title: 'notes.md' }, { title: 'first__think', text: 'The plan' }],
    checks: [
      { nodeId: 'good', exitCode: 0, output: 'fine' },
      { nodeId: 'bad', exitCode: 7, state: 'failed' },
      { nodeId: 'told', exitCode: 3, state: 'failed', output: '2 failed' },
    ],
    changes: { fileCount: 0 },
    next: ['after', 'step2'],
  });
});
