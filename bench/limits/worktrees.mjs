// The limits of docs/worktrees.md. Past each, the changes are still listed or counted.
import { execFileSync } from 'node:child_process';

const MB = 2 ** 20;

/** Makes files in a run, and sums up its changes as "LISTED listed, SHOWN shown, OMITTED too large, COUNT in all". */
async function changed(user, { files, bytes, path }) {
  const git = (...args) => execFileSync('git', args, { cwd: user.at('repo'), env: { PATH: process.env.PATH } });
  git('init', '--quiet', '--initial-branch=main');
  git('-c', 'user.name=A', '-c', 'user.email=a@localhost', 'commit', '--quiet', '--allow-empty', '-m', 'Start');
  const bash = `yes ${'x'.repeat(99)} | head -c ${files * bytes} | split -a 5 -d -b ${bytes} - f`;
  user.write({
    'home/workflows/flow.yaml': JSON.stringify({ name: 'flow', description: 'A limit', nodes: [{ id: 'a', bash }] }),
  });
  const { runId } = JSON.parse((await user.cli(['workflow', 'run', 'flow', '--json'])).text.match(/^\{.*\}/s)[0]);
  const { ok, text } = await user.cli(['call', 'get_run_changes', JSON.stringify({ run_id: runId, path })]);
  if (!ok) return { ok, text };
  const { files: listed, fileCount } = JSON.parse(text).changes;
  const [shown, large] = [listed.filter(({ patch }) => patch), listed.filter(({ omitted }) => omitted === 'too_large')];
  return { ok, text: `${listed.length} listed, ${shown.length} shown, ${large.length} too large, ${fileCount} in all` };
}

const limit = (name, [below, whole], [past, cut]) => ({
  name: `worktrees: ${name}`,
  below: (user) => changed(user, below).then(({ text }) => ({ ok: whole.test(text), text })),
  past: (user) => changed(user, past),
  cut,
});
const some = (files, bytes, path) => ({ files, bytes, path });

export default [
  limit('a diff of 200 kB', [some(1, 190_000), / 1 shown/], [some(1, 210_000), /1 listed, 0 shown, 0 too/]),
  limit('4 MB of diffs', [some(20, 190_000), / 20 shown/], [some(100, 190_000), /100 listed, 2\d shown/]),
  limit('300 diffs', [some(300, 10), / 300 shown/], [some(301, 10), /301 listed, 300 shown/]),
  limit(
    '4 MB for a diff by its path',
    [some(1, 4_000_000, 'f00000'), / 1 shown/],
    [some(1, 5 * MB, 'f00000'), / 1 too/],
  ),
  limit('an uncommitted file of 20 MB', [some(1, 20 * MB), / 0 too/], [some(1, 20 * MB + 1), / 1 too/]),
  limit('200 MB of them', [some(10, 20 * MB), / 0 too/], [some(11, 20 * MB), / 1 too/]),
  limit('3,000 files listed', [some(3000, 10), /3000 listed/], [some(3001, 10), /3000 listed.* 3001 in all/]),
  limit('10,000 uncommitted files', [some(10_000, 10), /10000 in all/], [some(10_001, 10, 'f10000'), / 1 too/]),
];
