import { useState } from 'react';
import { call, change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { carryOut } from '../commands/bindings.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { FolderInput } from '../ui/FolderInput.tsx';
import { Unanswered } from '../ui/Notice.tsx';
import { Group, type PageProps, Setting } from './parts.tsx';
import { RepositoryCard } from './RepositoryCard.tsx';

const TRUST = "A trusted folder's own workflows, commands and scripts can run any command as you.";

/** One that is there already keeps its level. */
const addRepository = async (folder: string) =>
  change('set_permission_level', {
    folder,
    permissions: (await call('get_permissions', { folder })).permissions,
  });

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
    <div className="setting-form">
      <Button onClick={() => setFolder('')}>{title}…</Button>
      {folder !== undefined && (
        <Dialog
          title={title}
          verb={verb}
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

export function RepositoriesPage({ settings: { trustedFolders, repoPaths } }: PageProps) {
  const answer = useQuery('list_permissions', {});
  const places = Object.entries(repoPaths);
  return (
    <>
      <div className="setting-cards">
        <p className="meta">
          For each repository: what agents may do there unasked, and how its worktrees are set up and checked.
        </p>
        {answer.data?.repositories.map((one) => <RepositoryCard key={one.folder} {...one} />) ?? (
          <Unanswered {...answer} />
        )}
        <AddFolder title="Add a repository" verb="Add" onAdd={addRepository} />
      </div>
      <Group title="Trusted folders" hint={TRUST}>
        {trustedFolders.map((folder) => (
          <Setting key={folder} label={folder}>
            <Button
              aria-label={`Stop trusting ${folder}`}
              onClick={() => carryOut(() => change('untrust_folder', { folder }))}
            >
              Stop trusting
            </Button>
          </Setting>
        ))}
        <AddFolder
          title="Trust a folder"
          verb="Trust"
          hint={TRUST}
          onAdd={(folder) => change('trust_folder', { folder })}
        />
      </Group>
      {places.length > 0 && (
        <Group title="Places on this machine" hint="Where the repositories that projects name are found here.">
          {places.map(([repo, folder]) => (
            <Setting key={repo} label={repo} hint={folder}>
              <Button aria-label={`Remove ${repo}`} onClick={() => carryOut(() => change('set_repo_path', { repo }))}>
                Remove
              </Button>
            </Setting>
          ))}
        </Group>
      )}
    </>
  );
}
