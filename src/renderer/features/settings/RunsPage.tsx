import { useState } from 'react';
import type { Settings } from '../../../shared/operations/settings.ts';
import { mutate } from '../../data/sync.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Field } from '../../ui/controls/Field.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import {
  NumberSetting,
  SelectSetting,
  SettingGroup,
  type SettingsPageProps,
  SwitchSetting,
  savePreference,
} from './controls.tsx';
import { DiskSpace } from './DiskSpace.tsx';

const STORES = { sqlite: 'SQLite', fs: 'Plain files', postgres: 'Postgres' };

function PostgresUrl({ place, onSave }: { place?: string; onSave(url: string): Promise<void> }) {
  const [url, setUrl] = useState('');
  const { attempt, busy, error } = useAttempt();
  const warning = 'Whoever can write to this database can run code on its workers.';
  return (
    <form
      className="settings-form"
      onSubmit={(event) => {
        event.preventDefault();
        attempt(() => onSave(url).then(() => setUrl('')));
      }}
    >
      <Field label="Postgres URL" hint={`${place ? `Now ${place}. ` : ''}A saved URL is never shown again. ${warning}`}>
        {(control) => (
          <div className="input-line">
            <input
              {...control}
              type="password"
              autoComplete="off"
              required
              placeholder="postgres://user:password@host/database"
              value={url}
              onChange={({ target }) => setUrl(target.value)}
            />
            <Button type="submit" aria-busy={busy}>
              {busy ? 'Connecting…' : 'Connect and save'}
            </Button>
          </div>
        )}
      </Field>
      {error && <Problem message={error} advice="The store was not changed." />}
    </form>
  );
}

function StoreSetting({ kind: saved, place, invalid }: Settings['store']) {
  const kind = invalid ? 'invalid' : saved;
  const [wantsPostgres, setWantsPostgres] = useState(false);
  const [isChanged, setChanged] = useState(false);
  const save = (store: string) => mutate('set_store', { store }).then(({ needsRestart }) => setChanged(needsRestart));
  const shown = wantsPostgres ? 'postgres' : kind;

  async function choose(chosen: string): Promise<void> {
    setWantsPostgres(chosen === 'postgres');
    if (chosen !== 'postgres' && chosen !== kind) await save(chosen);
  }

  return (
    <SettingGroup title="Store">
      <SelectSetting<string>
        label="Keep runs in"
        hint="Postgres lets other machines share the runs and take on work."
        options={invalid ? { invalid: 'Choose…', ...STORES } : STORES}
        value={shown}
        onSave={choose}
      />
      {shown === 'postgres' && <PostgresUrl place={place} onSave={save} />}
      {isChanged && (
        <Notice>
          Saved. It applies once you restart Tarmac. Earlier runs stay in the store that they were made in.
        </Notice>
      )}
    </SettingGroup>
  );
}

export const RunsPage = ({ settings: { preferences, desktop, store } }: SettingsPageProps) => (
  <>
    <div>
      <NumberSetting
        label="Runs at once"
        hint="Any more wait in the queue."
        value={preferences.max_concurrent_runs}
        onSave={savePreference('max_concurrent_runs')}
      />
      {desktop && (
        <SwitchSetting
          label="Start at login"
          hint="Schedules and the queue go on only while Tarmac is up."
          value={desktop.startAtLogin}
          onSave={(enabled) => mutate('set_start_at_login', { enabled })}
        />
      )}
    </div>
    <DiskSpace />
    <StoreSetting {...store} />
  </>
);
