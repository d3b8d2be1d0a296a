import { ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { InputOf } from '../../../shared/operations/index.ts';
import type { ChangedFile } from '../../../shared/run/changes.ts';
import { call } from '../../api/client.ts';
import { Button } from '../../ui/Button.tsx';
import { Problem } from '../../ui/Notice.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';
import { visible } from '../visible.ts';
import { Patch } from './Patch.tsx';

const LINE_PX = 24;
const TALLEST_GUESS_PX = 4000;
const OMITTED = { binary: 'A binary file, which has no lines to show.', too_large: 'This diff is too large to show.' };

export const Counts = ({ additions, deletions }: { additions: number; deletions: number }) => (
  <span className="diff-counts count">
    <span className="tone-success">+{additions.toLocaleString('en')}</span>
    <span className="tone-danger">−{deletions.toLocaleString('en')}</span>
  </span>
);

export const FileName = ({ file: { path, oldPath, status } }: { file: ChangedFile }) => (
  <>
    <code className="clipped" title={path}>
      {visible(oldPath ? `${oldPath} → ${path}` : path)}
    </code>
    {status !== 'modified' && <span className="meta">{status}</span>}
  </>
);

interface FileDiffProps {
  file: ChangedFile;
  /** How to ask for a patch that was left out. */
  source: InputOf<'get_run_changes'>;
  split: boolean;
}

/** Its lines are drawn once it comes near the screen, so that hundreds of files open at once. */
export function FileDiff({ file, source, split }: FileDiffProps) {
  const element = useRef<HTMLDetailsElement>(null);
  const [near, setNear] = useState(false);
  const [fetched, setFetched] = useState<ChangedFile>();
  const { attempt, busy, error } = useAttempt();
  useEffect(() => {
    const root = element.current?.closest('.scroller');
    const watch = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && setNear(true), {
      root,
      rootMargin: '1500px',
    });
    if (element.current) watch.observe(element.current);
    return () => watch.disconnect();
  }, []);

  const { path, additions, deletions } = file;
  const { patch, omitted } = file.omitted === 'on_request' ? (fetched ?? file) : file;
  const load = async () => setFetched((await call('get_run_changes', { ...source, path })).changes?.files[0]);
  return (
    <details ref={element} className="diff-file" open>
      <summary>
        <ChevronRight className="fold-arrow" />
        <FileName file={file} />
        <Counts {...file} />
      </summary>
      {patch !== undefined && near && <Patch path={path} patch={patch} since={source.since ?? 'start'} split={split} />}
      {patch !== undefined && !near && (
        <div style={{ height: Math.min(TALLEST_GUESS_PX, (additions + deletions + 6) * LINE_PX) }} />
      )}
      {omitted === 'on_request' && (
        <Button look="quiet" className="diff-more" aria-busy={busy} onClick={() => attempt(load)}>
          Show this diff
        </Button>
      )}
      {omitted && omitted !== 'on_request' && <p className="diff-note">{OMITTED[omitted]}</p>}
      {error && <Problem message={error} />}
    </details>
  );
}
