import { useState } from 'react';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { FolderInput } from '../files/FolderInput.tsx';
import { Setting, SettingGroup, type SettingsPageProps } from './controls.tsx';
import { RepositoryCard } from './RepositoryCard.tsx';

const TRUST = "A trusted folder's own workflows, commands and scripts can run any command as you.";

function AddFolder({
  title,
  verb,
  hint,
  onAdd,
}: {
  title: string;
  verb: string;
  hint?: string;
  onAdd(folder: string): Promise<unknown>;
}) {
  const [folder, setFolder] = useState<string>();
  return (
    <div className="settings-form">
      <Button onClick={() => setFolder('')}>{title}…</Button>
      {folder !== undefined && (
        <Dialog
          title={title}
          submitLabel={verb}
          ready={folder.trim() !== ''}
          onSubmit={() => onAdd(folder.trim())}
          onClose={() => setFolder(undefined)}
        >
          <FolderInput label="Folder" hint={hint} value={folder} onChange={setFolder} />
        </Dialog>
      )}
    </div>
  );
}

export function RepositoriesPage({ settings: { trustedFolders, repoPaths } }: SettingsPageProps) {
  const answer = useOperation('list_permissions', {});
  const places = Object.entries(repoPaths);
  return (
    <>
      <div className="settings-cards">
        <p className="meta">
          For each repository: what agents may do there unasked, and how its worktrees are set up and checked.
        </p>
        {answer.data?.repositories.map((repository) => <RepositoryCard key={repository.folder} {...repository} />) ?? (
          <LoadingOrError {...answer} />
        )}
        <AddFolder title="Add a repository" verb="Add" onAdd={(folder) => mutate('add_repository', { folder })} />
      </div>
      <SettingGroup title="Trusted folders" hint={TRUST}>
        {trustedFolders.map((folder) => (
          <Setting key={folder} label={folder}>
            <Button
              aria-label={`Stop trusting ${folder}`}
              onClick={() => runHandler(() => mutate('untrust_folder', { folder }))}
            >
              Stop trusting
            </Button>
          </Setting>
        ))}
        <AddFolder
          title="Trust a folder"
          verb="Trust"
          hint={TRUST}
          onAdd={(folder) => mutate('trust_folder', { folder })}
        />
      </SettingGroup>
      {places.length > 0 && (
        <SettingGroup title="Places on this machine" hint="Where the repositories that projects name are found here.">
          {places.map(([repo, folder]) => (
            <Setting key={repo} label={repo} hint={folder}>
              <Button aria-label={`Remove ${repo}`} onClick={() => runHandler(() => mutate('set_repo_path', { repo }))}>
                Remove
              </Button>
            </Setting>
          ))}
        </SettingGroup>
      )}
    </>
  );
}
