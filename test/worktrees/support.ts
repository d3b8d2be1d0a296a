// A sandbox whose working folder is a git repository with one commit on `main`.
import { execFileSync } from 'node:child_process';
import { createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { outcomeText } from '../../src/shared/contracts/contract.ts';
import { findContract } from '../../src/shared/operations/index.ts';
import { handOffBox } from '../support/hand-off.ts';
import { Folder } from '../support/sandbox.ts';

export const GATE = { id: 'gate', approval: { message: 'Go on?' } };
export const IN_WORKTREE = { worktree: { enabled: true } };

/** Nodes that run one after the other. A string is a bash node. */
export const chain = (...steps: (string | object)[]) =>
  steps
    .map((step, index) => ({ id: `step${index}`, ...(typeof step === 'string' ? { bash: step } : step) }))
    .map((node, index, nodes) => ({ ...node, depends_on: index > 0 ? [nodes[index - 1].id] : [] }));

export function repositoryBox(files: Record<string, string> = { 'login.txt': 'broken\n' }) {
  const box = handOffBox();
  box.user.write({ '.gitconfig': '[user]\nname = Test\nemail = test@example.invalid\n' });
  const gitIn = (cwd: string, ...args: string[]) =>
    execFileSync('git', args, { cwd, env: box.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  const git = (...args: string[]) => gitIn(box.repo.root, ...args);
  function commit(changed: Record<string, string>) {
    box.repo.write(changed);
    git('add', '--', ...Object.keys(changed));
    git('commit', '-m', `Change ${Object.keys(changed)}`);
    return git('rev-parse', 'HEAD');
  }
  git('init', '-b', 'main');
  commit(files);

  /** A bare repository beside it, as `origin`. */
  function addOrigin() {
    const origin = box.root.path('origin.git');
    git('init', '--bare', '-b', 'main', origin);
    git('remote', 'add', 'origin', origin);
    git('push', 'origin', 'main');
    return origin;
  }

  /** Runs the steps in a worktree until the run stops. */
  async function work(steps: (string | object)[], ...flags: string[]) {
    box.save(chain(...steps), IN_WORKTREE);
    const run = await box.workflow('run', 'flow', ...flags);
    return { ...run, outputs: Object.values(run.nodes ?? {}).map(({ output }) => output) };
  }

  /** What `tarmac call` would print, without the cost of a process. A run that the call starts has stopped by then. */
  async function call(name: string, input: object = {}) {
    const core = createCore({ home: openHome(box.env) });
    try {
      const outcome = await core.invoke(name, input, { caller: { door: 'cli' } });
      await core.idle();
      return JSON.parse(outcomeText(findContract(name), outcome));
    } finally {
      await core.close();
    }
  }

  const settings = (own: object) => box.configure({ repositories: { [box.repo.root]: own } });
  const worktrees = () =>
    git('worktree', 'list', '--porcelain')
      .match(/(?<=^worktree ).*/gm)
      .slice(1);

  /** All that a refused command must leave as it was. */
  const standing = (cwd: string) =>
    [box.repo.root, cwd].map((folder) => ({
      status: gitIn(folder, 'status', '--porcelain', '--branch'),
      refs: gitIn(folder, 'show-ref', '--head'),
      files: Object.entries(new Folder(folder).snapshot()).filter(([name]) => !name.startsWith('.git')),
    }));

  return { ...box, git, gitIn, commit, addOrigin, work, call, settings, worktrees, standing };
}

export type RepositoryBox = ReturnType<typeof repositoryBox>;
