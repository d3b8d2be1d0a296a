import type { RepositorySettings } from '../../../shared/run/repository.ts';
import { Field } from '../../ui/controls/Field.tsx';

const FIELDS = {
  setup: ['Set-up command', 'Runs in each new worktree.'],
  check: ['Check command', 'Tests the work.'],
  copyFiles: ['Files to copy', 'Those that git ignores, with commas between.'],
} as const;

export type RepositoryForm = Record<keyof typeof FIELDS, string>;

export const toRepositoryForm = ({ setup = '', check = '', copyFiles = [] }: RepositorySettings): RepositoryForm => ({
  setup,
  check,
  copyFiles: copyFiles.join(', '),
});

export const splitCommaList = (typed: string): string[] => typed.split(',').flatMap((name) => name.trim() || []);

export const fromRepositoryForm = ({ setup, check, copyFiles }: RepositoryForm): RepositorySettings => ({
  setup: setup.trim(),
  check: check.trim(),
  copyFiles: splitCommaList(copyFiles),
});

interface RepositoryFieldsProps {
  typed: RepositoryForm;
  /** True if the settings have never been saved. They are then shown expanded. */
  isNew: boolean;
  onChange(typed: RepositoryForm): void;
}

export const RepositoryFields = ({ typed, isNew, onChange }: RepositoryFieldsProps) => (
  <details className="hand-off-details hand-off-wide" open={isNew}>
    <summary>
      {isNew ? 'Set up this repository. You are asked once, and blanks are fine.' : 'Repository set-up'}
    </summary>
    <div className="hand-off-repository">
      {(Object.keys(FIELDS) as (keyof RepositoryForm)[]).map((key) => (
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
