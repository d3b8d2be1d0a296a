import { type ReactNode, useEffect, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { formatBytes, pluralize } from '../../shared/format-text.ts';
import { DEFAULT_CLEANUP_DAYS } from '../../shared/limits.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import { describeCleanup } from '../../shared/run/cleanup.ts';
import { call, change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { Group, Setting } from './parts.tsx';

const AGES = [
  [DEFAULT_CLEANUP_DAYS, 'a week'],
  [30, 'a month'],
  [90, 'three months'],
  [365, 'a year'],
] as const;
const FIRST_AGE = 30;

type Part = OutputOf<'get_disk_usage'>['bytes'];

function CleanupDialog({ onDone, onClose }: { onDone(result: string): void; onClose(): void }) {
  const [days, setDays] = useState<number>(FIRST_AGE);
  const [isWorking, setWorking] = useState(false);
  const old = useQuery('get_disk_usage', { days, parts: [] }, { on: [], skip: isWorking }).data?.oldRuns;

  async function cleanUp(): Promise<void> {
    setWorking(true);
    onDone(describeCleanup(await change('clean_up_runs', { days }).finally(() => setWorking(false))));
  }

  return (
    <Dialog
      grave
      title="Delete old runs?"
      verb={isWorking ? 'Deleting…' : 'Delete old runs'}
      ready={isWorking || Boolean(old)}
      onSubmit={cleanUp}
      onClose={onClose}
    >
      <Field
        label="Runs that ended more than"
        hint={old === undefined ? '\u00a0' : old === 0 ? 'No run is that old.' : `That is ${pluralize(old, 'run')}.`}
      >
        {(control) => (
          <select
            {...control}
            disabled={isWorking}
            value={days}
            onChange={({ target }) => setDays(Number(target.value))}
          >
            {AGES.map(([age, words]) => (
              <option key={age} value={age}>
                {words} ago
              </option>
            ))}
          </select>
        )}
      </Field>
      <p>Their logs, artifacts and worktrees are deleted with them. This cannot be undone.</p>
      <p className="tone-muted">
        Their reports stay in your vault. A run is kept if it has unmerged work, or if its action is still open.
      </p>
    </Dialog>
  );
}

/** Measured once, since it can take long: a query would be asked again at every change of a setting. */
function Size({ part, label, hint }: { part: keyof Part; label: string; hint: ReactNode }) {
  const [size, setSize] = useState<{ words: string; error?: string }>({ words: 'Measuring…' });
  useEffect(() => {
    call('get_disk_usage', { parts: [part] }).then(
      ({ bytes }) => setSize({ words: formatBytes(bytes[part] ?? 0) }),
      (error) => setSize({ words: 'Unknown', error: messageOf(error) }),
    );
  }, [part]);
  return (
    <Setting label={label} hint={hint} error={size.error}>
      <span className="setting-figure">{size.words}</span>
    </Setting>
  );
}

export function DiskSpace() {
  const { data, error } = useQuery('get_disk_usage', { parts: [] }, { on: ['runs'] });
  const [isAsking, setAsking] = useState(false);
  const [cleanups, setCleanups] = useState<string[]>([]);
  if (error) return <Problem message={error.message} advice="The space that runs take cannot be shown." />;
  return (
    <Group title="Space on disk">
      <div key={cleanups.length}>
        <Size
          part="store"
          label="Run history"
          hint={data ? `The steps and outputs of ${pluralize(data.runs, 'run')}.` : '\u00a0'}
        />
        <Size part="files" label="Logs and artifacts" hint="What runs printed, and the files that they left." />
        <Size part="worktrees" label="Worktrees" hint="Each goes when you merge or discard its work." />
      </div>
      <Setting label="Old runs" hint="Tarmac keeps every run until you clean up.">
        <Button onClick={() => setAsking(true)}>Clean up…</Button>
      </Setting>
      <div role="status">{cleanups.length > 0 && <Notice>{cleanups.at(-1)}</Notice>}</div>
      {isAsking && (
        <CleanupDialog onDone={(result) => setCleanups((all) => [...all, result])} onClose={() => setAsking(false)} />
      )}
    </Group>
  );
}
