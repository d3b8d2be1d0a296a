import type { ReactNode } from 'react';
import { desktop } from '../../data/transport/connection.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Field } from '../../ui/controls/Field.tsx';

export interface FolderInputProps {
  label: string;
  hint?: ReactNode;
  placeholder?: string;
  value: string;
  autoFocus?: boolean;
  onChange(folder: string): void;
}

/** A path field, with the system's picker where there is one. */
export function FolderInput({ label, hint, onChange, ...input }: FolderInputProps) {
  async function pick(): Promise<void> {
    const folder = await desktop?.pickFolder(input.value);
    if (folder) onChange(folder);
  }
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div className="input-line">
          <input
            {...control}
            placeholder="~/folder"
            {...input}
            spellCheck={false}
            onChange={({ target }) => onChange(target.value)}
          />
          {desktop && <Button onClick={() => runHandler(pick)}>Choose…</Button>}
        </div>
      )}
    </Field>
  );
}
