import { type ReactNode, useState } from 'react';
import { formatBytes, pluralize } from '../../../shared/format-text.ts';
import { DEFAULT_CLEANUP_DAYS } from '../../../shared/limits.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { describeCleanup } from '../../../shared/run/cleanup.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Field } from '../../ui/controls/Field.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { Setting, SettingGroup } from './controls.tsx';

const AGES = [
  [DEFAULT_CLEANUP_DAYS, 'a week'],
  [30, 'a month'],
  [90, 'three months'],
  [365, 'a year'],
] as const;
const DEFAULT_AGE_DAYS = 30;

type BytesByPart = OutputOf<'get_disk_usage'>['bytes'];

function CleanupDialog({ onDone, onClose }: { onDone(result: string): void; onClose(): void }) {
  const [days, setDays] = useState<number>(DEFAULT_AGE_DAYS);
  const [isWorking, setWorking] = useState(false);
  const old = useOperation('get_disk_usage', { days, parts: [] }, { skip: isWorking }).data?.oldRuns;

  async function cleanUp(): Promise<void> {
    setWorking(true);
    onDone(describeCleanup(await mutate('clean_up_runs', { days }).finally(() => setWorking(false))));
  }

  return (
    <Dialog
      destructive
      title="Delete old runs?"
      submitLabel={isWorking ? 'Deleting…' : 'Delete old runs'}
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

function Size({ part, label, hint }: { part: keyof BytesByPart; label: string; hint: ReactNode }) {
  // Measuring can take long, so it is not repeated at every change of a setting.
  const { data, error, isStale } = useOperation('get_disk_usage', { parts: [part] }, { once: true });
  const size = data && !isStale ? formatBytes(data.bytes[part] ?? 0) : 'Measuring…';
  return (
    <Setting label={label} hint={hint} error={error?.message}>
      <span className="settings-figure">{error ? 'Unknown' : size}</span>
    </Setting>
  );
}

export function DiskSpace() {
  const { data, error } = useOperation('get_disk_usage', { parts: [] });
  const [isAsking, setAsking] = useState(false);
  const [cleanups, setCleanups] = useState<string[]>([]);
  if (error) return <Problem message={error.message} advice="The space that runs take cannot be shown." />;
  return (
    <SettingGroup title="Space on disk">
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
    </SettingGroup>
  );
}
