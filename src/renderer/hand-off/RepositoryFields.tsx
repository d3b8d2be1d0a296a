import type { RepositorySettings } from '../../shared/run/repository.ts';
import { Field } from '../ui/Field.tsx';

const FIELDS = {
  setup: ['Set-up command', 'Runs in each new worktree.'],
  check: ['Check command', 'Tests the work.'],
  copyFiles: ['Files to copy', 'Those that git ignores, with commas between.'],
} as const;

export type TypedSettings = Record<keyof typeof FIELDS, string>;

export const asTyped = ({ setup = '', check = '', copyFiles = [] }: RepositorySettings): TypedSettings => ({
  setup,
  check,
  copyFiles: copyFiles.join(', '),
});

export const namesIn = (typed: string): string[] => typed.split(',').flatMap((name) => name.trim() || []);

export const asSettings = ({ setup, check, copyFiles }: TypedSettings): RepositorySettings => ({
  setup: setup.trim(),
  check: check.trim(),
  copyFiles: namesIn(copyFiles),
});

interface RepositoryFieldsProps {
  typed: TypedSettings;
  /** They have never been saved, so they are shown open. */
  first: boolean;
  onChange(typed: TypedSettings): void;
}

export const RepositoryFields = ({ typed, first, onChange }: RepositoryFieldsProps) => (
  <details className="hand-off-details sheet-wide" open={first}>
    <summary>
      {first ? 'Set up this repository. You are asked once, and blanks are fine.' : 'Repository set-up'}
    </summary>
    <div className="sheet-repository">
      {(Object.keys(FIELDS) as (keyof TypedSettings)[]).map((key) => (
        <Field key={key} label={FIELDS[key][0]} hint={FIELDS[key][1]}>
          {(control) => (
            <textarea
              {...control}
              rows={1}
              spellCheck={false}
              value={typed[key]}
              onChange={({ target }) => onChange({ ...typed, [key]: target.value })}
            />
          )}
        </Field>
      ))}
    </div>
  </details>
);
