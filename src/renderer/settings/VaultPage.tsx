import { links } from '../../shared/links.ts';
import { change } from '../api/client.ts';
import { useConnection } from '../api/connection.ts';
import { useQuery } from '../api/queries.ts';
import { FileButton } from '../ui/CopyButton.tsx';
import { Names } from '../ui/Names.tsx';
import { Problem } from '../ui/Notice.tsx';
import { useVault } from '../vault/mirror.ts';
import { Count, type PageProps, Setting, savePreference } from './parts.tsx';

export function VaultPage({ settings: { preferences } }: PageProps) {
  const { ready, root, problem } = useQuery('vault_status', {}).data ?? {};
  const { areas, contexts } = useVault();
  const isSample = useConnection(({ about }) => about?.sample);
  return (
    <>
      {problem && <Problem message={problem} />}
      <div>
        <Setting label="Folder" hint={root}>
          {root && <FileButton path={root} label="Open folder" />}
          {!isSample && (
            <a className="button" href={links.firstRun()}>
              Change…
            </a>
          )}
        </Setting>
        <Count
          label="Days between reviews"
          hint="After this long, a project or a list is due for review."
          value={preferences.review_interval_days}
          onSave={savePreference('review_interval_days')}
        />
      </div>
      {ready && (
        <>
          <Names
            label="Areas"
            hint="Each is a folder of projects. One that has none can be removed."
            adding="Add an area"
            names={areas.map(({ name }) => name)}
            onAdd={(name) => change('add_area', { name })}
            onRemove={(name) => change('remove_area', { name })}
          />
          <Names
            label="Contexts"
            hint="Each is a list of next actions. One that is empty can be removed."
            adding="Add a context"
            names={contexts}
            onAdd={(name) => change('add_context', { name })}
            onRemove={(name) => change('remove_context', { name })}
          />
        </>
      )}
    </>
  );
}
