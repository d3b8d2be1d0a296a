// What git knows that the changelog does not.
import { gitOutput } from '../git.ts';
import { sortedSet } from '../lists.ts';
import { withoutSecrets } from '../secrets.ts';
import type { Visit } from '../tool.ts';
import { CHANGELOG } from './file.ts';

const COMMITS_WITHOUT_CHANGELOG = 50;

function changeTypeOf(subject: string) {
  const [, type, breaks] = /^(\w+)(?:\([^)]*\))?(!)?:/.exec(subject.toLowerCase()) ?? [];
  if (breaks) return 'breaking_change' as const;
  return type === 'feat' ? ('feature' as const) : type === 'fix' ? ('bugfix' as const) : null;
}

export async function unrecordedWork(visit: Visit) {
  const git = async (...args: string[]) => (await gitOutput(visit, args)) ?? '';
  const [recorded, folder, status] = await Promise.all([
    git('log', '-1', '--format=%H', '--', visit.project.spelled(CHANGELOG)),
    git('rev-parse', '--show-prefix'),
    git('status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--', '.'),
  ]);
  const prefix = folder.replace(/\n$/, '');
  const range = recorded ? `${recorded.trim()}..HEAD` : `--max-count=${COMMITS_WITHOUT_CHANGELOG}`;
  // A project that is one folder of a repository has only the commits that touch it.
  const within = prefix ? ['--relative', '--', '.'] : ['--'];
  // No path starts with a slash, so one marks where a commit begins.
  const log = await git('log', range, '-z', '--name-only', '--no-renames', '--format=%x00/%H %s', ...within);

  const commits = log
    .split('\0/')
    .slice(1)
    .map((record) => {
      const [heading = '', ...files] = record.replace('\0\n', '\0').split('\0');
      const [hash = ''] = heading.split(' ', 1);
      const subject = withoutSecrets(heading.slice(hash.length + 1));
      return { hash, subject, files: sortedSet(files.filter(Boolean)), change_type: changeTypeOf(subject) };
    });
  const changed = status.split('\0').filter(Boolean);
  return { commits, uncommitted: sortedSet(changed.map((line) => line.slice('XY '.length + prefix.length))) };
}
