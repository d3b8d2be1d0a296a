import { useState } from 'react';
import type { Settings } from '../../shared/operations/settings.ts';
import { change } from '../api/client.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { useAttempt } from '../ui/use-attempt.ts';
import { DiskSpace } from './DiskSpace.tsx';
import { Choice, Count, Group, type PageProps, Switch, savePreference } from './parts.tsx';

const STORES = { sqlite: 'SQLite', fs: 'Plain files', postgres: 'Postgres' };

function PostgresUrl({ place, onSave }: { place?: string; onSave(url: string): Promise<void> }) {
  const [url, setUrl] = useState('');
  const { attempt, busy, error } = useAttempt();
  const warning = 'Whoever can write to this database can run code on its workers.';
  return (
    <form
      className="setting-form"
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
  const save = (store: string) => change('set_store', { store }).then(({ needsRestart }) => setChanged(needsRestart));
  const shown = wantsPostgres ? 'postgres' : kind;

  async function choose(chosen: string): Promise<void> {
    setWantsPostgres(chosen === 'postgres');
    if (chosen !== 'postgres' && chosen !== kind) await save(chosen);
  }

  return (
    <Group title="Store">
      <Choice<string>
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
    </Group>
  );
}

export const RunsPage = ({ settings: { preferences, desktop, store } }: PageProps) => (
  <>
    <div>
      <Count
        label="Runs at once"
        hint="Any more wait in the queue."
        value={preferences.max_concurrent_runs}
        onSave={savePreference('max_concurrent_runs')}
      />
      {desktop && (
        <Switch
          label="Start at login"
          hint="Schedules and the queue go on only while Tarmac is up."
          value={desktop.startAtLogin}
          onSave={(enabled) => change('set_start_at_login', { enabled })}
        />
      )}
    </div>
    <DiskSpace />
    <StoreSetting {...store} />
  </>
);
