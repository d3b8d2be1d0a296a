import { useState } from 'react';
import { STARTER_AREAS, STARTER_CONTEXTS } from '../../../shared/vault/defaults.ts';
import { callOperation } from '../../data/transport/call.ts';
import { NamesEditor } from '../../ui/controls/NamesEditor.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { FolderInput } from '../files/FolderInput.tsx';
import { useVaultPreview } from './use-vault-preview.ts';
import { enterVault, FileList, VaultFindings, VaultForm } from './VaultForm.tsx';

export function CreateVault({ initialDir, onBack }: { initialDir: string; onBack(): void }) {
  const [dir, setDir] = useState(initialDir);
  const [names, setNames] = useState({ areas: STARTER_AREAS, contexts: STARTER_CONTEXTS });
  const { data: preview, error, isStale } = useVaultPreview({ dir, ...names });

  function namesEditorProps(kind: keyof typeof names, normalize = (name: string) => name) {
    const set = (list: string[]) => setNames((current) => ({ ...current, [kind]: list }));
    return {
      names: names[kind],
      async onAdd(name: string) {
        const list = [...names[kind], normalize(name)];
        // A name that the vault would refuse stays in its field, with the reason.
        await callOperation('preview_vault', { dir, [kind]: list });
        set(list);
      },
      onRemove: async (name: string) => set(names[kind].filter((other) => other !== name)),
    };
  }

  return (
    <VaultForm
      title="Create a vault"
      submitLabel={preview?.found ? 'Open it' : 'Create'}
      ready={Boolean(preview) && !isStale}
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
          <VaultFindings {...preview} />
        </>
      ) : (
        <>
          <NamesEditor
            label="Areas"
            hint="The parts of your life that projects belong to."
            placeholder="Add an area"
            {...namesEditorProps('areas')}
          />
          <NamesEditor
            label="Contexts"
            hint="Where, or with what, an action can be done."
            placeholder="Add a context"
            {...namesEditorProps('contexts', (name) => name.replace(/^@?/, '@'))}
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
