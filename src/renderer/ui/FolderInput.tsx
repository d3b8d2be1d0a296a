import type { ReactNode } from 'react';
import { desktop } from '../api/connection.ts';
import { carryOut } from '../commands/bindings.ts';
import { Button } from './Button.tsx';
import { Field } from './Field.tsx';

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
          {desktop && <Button onClick={() => carryOut(pick)}>Choose…</Button>}
        </div>
      )}
    </Field>
  );
}
