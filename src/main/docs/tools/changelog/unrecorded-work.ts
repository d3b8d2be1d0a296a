// Finds the commits and uncommitted files that the changelog does not cover yet.

import { uniqueSorted } from '../../data/sorting.ts';
import { redactSecrets } from '../../text/redact.ts';
import type { ProjectContext } from '../runtime/define-tool.ts';
import { readGitOutput } from '../runtime/git.ts';
import { CHANGELOG_PATH } from './changelog-file.ts';

const MAX_COMMITS_WITHOUT_CHANGELOG = 50;

function parseChangeType(subject: string) {
  const [, type, breaks] = /^(\w+)(?:\([^)]*\))?(!)?:/.exec(subject.toLowerCase()) ?? [];
  if (breaks) return 'breaking_change' as const;
  return type === 'feat' ? ('feature' as const) : type === 'fix' ? ('bugfix' as const) : null;
}

export async function findUnrecordedWork(context: ProjectContext) {
  const git = async (...args: string[]) => (await readGitOutput(context, args)) ?? '';
  const [recorded, folder, status] = await Promise.all([
    git('log', '-1', '--format=%H', '--', context.project.matchCase(CHANGELOG_PATH)),
    git('rev-parse', '--show-prefix'),
    git('status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--', '.'),
  ]);
  const prefix = folder.replace(/\n$/, '');
  const range = recorded ? `${recorded.trim()}..HEAD` : `--max-count=${MAX_COMMITS_WITHOUT_CHANGELOG}`;
  // A project that is one folder of a repository has only the commits that touch it.
  const pathArgs = prefix ? ['--relative', '--', '.'] : ['--'];
  // No path starts with a slash, so one marks where a commit begins.
  const log = await git('log', range, '-z', '--name-only', '--no-renames', '--format=%x00/%H %s', ...pathArgs);

  const commits = log
    .split('\0/')
    .slice(1)
    .map((record) => {
      const [heading = '', ...files] = record.replace('\0\n', '\0').split('\0');
      const [hash = ''] = heading.split(' ', 1);
      const subject = redactSecrets(heading.slice(hash.length + 1));
      return { hash, subject, files: uniqueSorted(files.filter(Boolean)), change_type: parseChangeType(subject) };
    });
  const changed = status.split('\0').filter(Boolean);
  return { commits, uncommitted: uniqueSorted(changed.map((line) => line.slice('XY '.length + prefix.length))) };
}
