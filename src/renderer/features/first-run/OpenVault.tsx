import { useState } from 'react';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { FolderInput } from '../files/FolderInput.tsx';
import { useVaultPreview } from './use-vault-preview.ts';
import { enterVault, VaultFindings, VaultForm } from './VaultForm.tsx';

export function OpenVault({ onBack, onCreate }: { onBack(): void; onCreate(dir: string): void }) {
  const [dir, setDir] = useState('');
  const { data: preview, error, isStale } = useVaultPreview({ dir });
  const isNoVault = preview?.found === false;
  return (
    <VaultForm
      title="Open a vault"
      submitLabel={isNoVault ? 'Create here' : 'Open'}
      ready={Boolean(preview) && !isStale}
      onSubmit={async () => (isNoVault ? onCreate(dir) : enterVault({ dir }))}
      onBack={onBack}
    >
      <FolderInput
        label="Vault folder"
        hint="You see what is in it before anything is opened."
        value={dir}
        onChange={setDir}
        autoFocus
      />
      {error && <Problem message={error.message} />}
      {preview?.found && <VaultFindings {...preview} />}
      {preview && isNoVault && (
        <Notice>
          <p role="status">There is no vault in {preview.root}.</p>
          <p className="tone-muted">
            Tarmac looked for a folder named {preview.lookedFor.folders.join(' or ')}: there, one folder down, and in{' '}
            {preview.lookedFor.usualPlace}.
          </p>
        </Notice>
      )}
    </VaultForm>
  );
}
