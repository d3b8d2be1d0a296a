import { links } from '../../../shared/links.ts';
import { useIsSample } from '../../data/about.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { NamesEditor } from '../../ui/controls/NamesEditor.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { FileButton } from '../files/FileButtons.tsx';
import { NumberSetting, Setting, type SettingsPageProps, savePreference } from './controls.tsx';

export function VaultPage({ settings: { preferences } }: SettingsPageProps) {
  const { ready, root, problem } = useOperation('vault_status', {}).data ?? {};
  const { areas, contexts } = useVault();
  const isSample = useIsSample();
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
        <NumberSetting
          label="Days between reviews"
          hint="After this long, a project or a list is due for review."
          value={preferences.review_interval_days}
          onSave={savePreference('review_interval_days')}
        />
      </div>
      {ready && (
        <>
          <NamesEditor
            label="Areas"
            hint="Each is a folder of projects. One that has none can be removed."
            placeholder="Add an area"
            names={areas.map(({ name }) => name)}
            onAdd={(name) => mutate('add_area', { name })}
            onRemove={(name) => mutate('remove_area', { name })}
          />
          <NamesEditor
            label="Contexts"
            hint="Each is a list of next actions. One that is empty can be removed."
            placeholder="Add a context"
            names={contexts}
            onAdd={(name) => mutate('add_context', { name })}
            onRemove={(name) => mutate('remove_context', { name })}
          />
        </>
      )}
    </>
  );
}
