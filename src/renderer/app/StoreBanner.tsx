import { DatabaseZap } from 'lucide-react';
import { useState } from 'react';
import { links } from '../../shared/links.ts';
import type { StoreProblem } from '../../shared/operations/recovery.ts';
import { useOperation } from '../data/query/use-operation.ts';
import { mutate } from '../data/sync.ts';
import { Button } from '../ui/controls/Button.tsx';
import { Banner } from '../ui/feedback/Banner.tsx';
import { Dialog } from '../ui/overlays/Dialog.tsx';
import { showToast } from '../ui/state/toast.ts';

function SetAsideDialog({ onClose }: { onClose(): void }) {
  async function setAside(): Promise<void> {
    const { keptAs } = await mutate('set_store_aside', {});
    showToast({ text: `What was damaged is kept as ${keptAs}` });
  }
  return (
    <Dialog title="Set the damaged store aside?" submitLabel="Set aside" onSubmit={setAside} onClose={onClose}>
      <p>
        What is damaged is renamed in the same folder, with “damaged” and the time in its name. New runs then work at
        once. Nothing is deleted, and reports and worktrees stay where they are.
      </p>
      <p>If it is the SQLite database that is damaged, all your earlier runs leave the list with it.</p>
    </Dialog>
  );
}

const Leftovers = ({ advice, items }: { advice: string; items: string[] }) =>
  items.length > 0 && (
    <div>
      <p>{advice}</p>
      <ul className="leftovers">
        {[...new Set(items)].map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </div>
  );

function LeftoversDialog({ problem, onClose }: { problem: StoreProblem; onClose(): void }) {
  const { worktrees = [], handOffs = [] } = problem;
  const dismiss = () => mutate('dismiss_missing_store', {});
  return (
    <Dialog title="What the earlier runs left" submitLabel="Stop reminding me" onSubmit={dismiss} onClose={onClose}>
      <p>If you have a backup of the store, quit Tarmac and put it back. Otherwise these are yours to finish.</p>
      <Leftovers advice="These worktrees may hold work that was never merged:" items={worktrees} />
      <Leftovers advice="These actions stay in Waiting until you recall them:" items={handOffs} />
    </Dialog>
  );
}

/** Says why runs cannot be used, and offers the way out. */
export function StoreBanner() {
  const problem = useOperation('check_store', {}).data?.problem;
  const [openFor, setOpenFor] = useState<StoreProblem['kind']>();
  // A fault in the config has a banner of its own.
  if (!problem || problem.kind === 'config') return null;
  const { kind, message } = problem;
  const isMissing = kind === 'missing';
  // Setting a store aside can reveal the next problem before it finishes. That problem's dialog must stay open.
  const close = () => setOpenFor((open) => (open === kind ? undefined : open));
  return (
    <>
      <Banner icon={DatabaseZap} tone={isMissing ? 'attention' : 'danger'}>
        <span>
          <strong>{isMissing ? 'Earlier runs are missing.' : 'Runs cannot be used, but your lists work.'}</strong>{' '}
          {message}
        </span>
        {kind === 'unavailable' ? (
          <a className="button small" href={links.settings('runs')}>
            Store settings
          </a>
        ) : (
          <Button className="small" onClick={() => setOpenFor(kind)}>
            {isMissing ? 'Show what is left…' : 'Set aside…'}
          </Button>
        )}
      </Banner>
      {openFor === kind &&
        (isMissing ? <LeftoversDialog problem={problem} onClose={close} /> : <SetAsideDialog onClose={close} />)}
    </>
  );
}
