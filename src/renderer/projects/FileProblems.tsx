import type { FileProblem } from '../../shared/vault/project.ts';
import { counted } from '../../shared/words.ts';
import { useQuery } from '../api/queries.ts';
import { List } from '../ui/List.tsx';
import { Notice } from '../ui/Notice.tsx';

const CAUSES: Record<FileProblem, string> = {
  sync_conflict: 'is a conflict copy left by a sync tool, and is ignored',
  encoding: 'is not valid UTF-8',
  front_matter: 'has front matter that cannot be read',
  too_large: 'is too large to read',
  unreadable: 'cannot be read',
};

export function FileProblems() {
  const problems = useQuery('vault_status', {}).data?.problems ?? [];
  if (problems.length === 0) return null;
  return (
    <Notice tone="attention">
      <details>
        <summary>
          {counted(problems.length, 'file')} {problems.length === 1 ? 'needs' : 'need'} a look. Everything else loaded.
        </summary>
        <List items={problems}>
          {({ file, problem }) => (
            <li key={`${file} ${problem}`}>
              <code>{file}</code> {CAUSES[problem]}.
            </li>
          )}
        </List>
      </details>
    </Notice>
  );
}
