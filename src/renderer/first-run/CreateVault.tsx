import { useState } from 'react';
import { STARTER_AREAS, STARTER_CONTEXTS } from '../../shared/vault/defaults.ts';
import { call } from '../api/client.ts';
import { FolderInput } from '../ui/FolderInput.tsx';
import { Names } from '../ui/Names.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { usePreview } from './use-preview.ts';
import { enterVault, FileList, Findings, VaultForm } from './VaultForm.tsx';

export function CreateVault({ initialDir, onBack }: { initialDir: string; onBack(): void }) {
  const [dir, setDir] = useState(initialDir);
  const [names, setNames] = useState({ areas: STARTER_AREAS, contexts: STARTER_CONTEXTS });
  const { data: preview, error, stale } = usePreview({ dir, ...names });

  function editing(kind: keyof typeof names, tidy = (name: string) => name) {
    const set = (list: string[]) => setNames((now) => ({ ...now, [kind]: list }));
    return {
      names: names[kind],
      async onAdd(name: string) {
        const list = [...names[kind], tidy(name)];
        // A name that the vault would refuse stays in its field, with the reason.
        await call('preview_vault', { dir, [kind]: list });
        set(list);
      },
      onRemove: async (name: string) => set(names[kind].filter((other) => other !== name)),
    };
  }

  return (
    <VaultForm
      title="Create a vault"
      verb={preview?.found ? 'Open it' : 'Create'}
      ready={Boolean(preview) && !stale}
      onSubmit={() => enterVault({ dir, ...names })}
      onBack={onBack}
    >
      <FolderInput
        label="Location"
        hint="A new folder, or one that holds your notes."
        value={dir}
        onChange={setDir}
        autoFocus
      />
      {error && <Problem message={error.message} />}
      {preview?.found ? (
        <>
          <Notice>There is a vault here already. Open it, or choose another folder.</Notice>
          <Findings {...preview} />
        </>
      ) : (
        <>
          <Names
            label="Areas"
            hint="The parts of your life that projects belong to."
            adding="Add an area"
            {...editing('areas')}
          />
          <Names
            label="Contexts"
            hint="Where, or with what, an action can be done."
            adding="Add a context"
            {...editing('contexts', (name) => name.replace(/^@?/, '@'))}
          />
          {preview && (
            <FileList
              open
              summary={`${preview.toCreate.length} files will be written in ${preview.dir}`}
              files={preview.toCreate}
            />
          )}
        </>
      )}
    </VaultForm>
  );
}
