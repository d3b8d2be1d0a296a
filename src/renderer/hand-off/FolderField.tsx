import type { OutputOf } from '../../shared/operations/index.ts';
import { change } from '../api/client.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { useAttempt } from '../ui/use-attempt.ts';

interface FolderFieldProps {
  typed?: string;
  preview?: OutputOf<'preview_hand_off'>;
  onType(folder: string): void;
}

function TrustPrompt({ folder }: { folder: string }) {
  const { attempt, error } = useAttempt();
  const trust = () => attempt(() => change('trust_folder', { folder }));
  return (
    <>
      <Notice tone="attention" action={<Button onClick={trust}>Trust folder</Button>}>
        {folder} has workflows of its own, which can run any command as you. They are left out until you trust it.
      </Notice>
      {error && <Problem message={error} />}
    </>
  );
}

export function FolderField({ typed, preview, onType }: FolderFieldProps) {
  const usual = preview?.cwd
    ? 'The workflow works here, and may change the files in it.'
    : 'The workflow starts with none of your files. A project names its own folder with “repo:” in its front matter.';
  const hint = preview?.folderProblem ? <span className="tone-danger">{preview.folderProblem}</span> : usual;
  return (
    <>
      <Field label="Working folder" hint={hint}>
        {(control) => (
          <input
            {...control}
            spellCheck={false}
            // An emptied field means the project's folder again.
            placeholder={preview?.cwd ?? 'A new empty folder'}
            value={typed ?? preview?.cwd ?? ''}
            onChange={({ target }) => onType(target.value)}
          />
        )}
      </Field>
      {preview?.untrusted && preview.cwd && <TrustPrompt folder={preview.cwd} />}
    </>
  );
}
