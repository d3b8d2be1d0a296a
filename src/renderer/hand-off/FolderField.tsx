import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { change } from '../api/client.ts';
import { desktop } from '../api/connection.ts';
import { carryOut } from '../commands/bindings.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { useAttempt } from '../ui/use-attempt.ts';

export function TrustPrompt({ folder }: { folder: string }) {
  const { attempt, error } = useAttempt();
  const trust = () => attempt(() => change('trust_folder', { folder }));
  return (
    <div className="sheet-wide">
      <Notice tone="attention" action={<Button onClick={trust}>Trust folder</Button>}>
        {folder} has workflows of its own, which can run any command as you. They are left out until you trust it.
      </Notice>
      {error && <Problem message={error} />}
    </div>
  );
}

interface FolderFieldProps {
  value: string;
  /** What an empty field means. */
  usual?: string | null;
  hint: ReactNode;
  onType(folder: string): void;
}

export function FolderField({ value, usual, hint, onType }: FolderFieldProps) {
  const pick = async () => onType((await desktop?.pickFolder()) ?? value);
  return (
    <Field label="Working folder" hint={hint}>
      {(control) => (
        <div className="sheet-folder">
          <input
            {...control}
            spellCheck={false}
            placeholder={usual ?? 'A new empty folder'}
            value={value}
            onChange={({ target }) => onType(target.value)}
          />
          {desktop && <IconButton icon={FolderOpen} label="Choose a folder" onClick={() => carryOut(pick)} />}
        </div>
      )}
    </Field>
  );
}
