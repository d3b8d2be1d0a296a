import { ChevronRight } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { InputOf } from '../../../shared/operations/index.ts';
import type { ChangedFile } from '../../../shared/run/changes.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { revealHiddenCharacters } from '../../ui/text/hidden-characters.ts';
import { Patch } from './Patch.tsx';

const LINE_PX = 24;
const MAX_PLACEHOLDER_PX = 4000;
const OMITTED = { binary: 'A binary file, which has no lines to show.', too_large: 'This diff is too large to show.' };

export const LineCounts = ({ additions, deletions }: { additions: number; deletions: number }) => (
  <span className="diff-counts count">
    <span className="tone-success">+{additions.toLocaleString('en')}</span>
    <span className="tone-danger">−{deletions.toLocaleString('en')}</span>
  </span>
);

export const FileName = ({ file: { path, oldPath, status } }: { file: ChangedFile }) => (
  <>
    <code className="clipped" title={path}>
      {revealHiddenCharacters(oldPath ? `${oldPath} → ${path}` : path)}
    </code>
    {status !== 'modified' && <span className="meta">{status}</span>}
  </>
);

interface FileDiffProps {
  file: ChangedFile;
  /** The request for a patch that was left out of the listing. */
  source: InputOf<'get_run_changes'>;
  split: boolean;
}

/** Its lines are drawn once it comes near the screen, so that hundreds of files open at once. */
export function FileDiff({ file, source, split }: FileDiffProps) {
  const element = useRef<HTMLDetailsElement>(null);
  const [isNear, setIsNear] = useState(false);
  const [attempts, setAttempts] = useState(0);
  // The diff must not change under the reader.
  const { data, error, isStale } = useOperation(
    'get_run_changes',
    { ...source, path: file.path },
    { once: true, revision: attempts, skip: attempts === 0 },
  );
  const fetched = isStale ? undefined : data?.changes?.files[0];
  const busy = attempts > 0 && !error && (!data || isStale);
  useEffect(() => {
    const root = element.current?.closest('.scroller');
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setIsNear(true),
      {
        root,
        rootMargin: '1500px',
      },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);

  const { path, additions, deletions } = file;
  const { patch, omitted } = file.omitted === 'on_request' ? (fetched ?? file) : file;
  return (
    <details ref={element} className="diff-file" open>
      <summary>
        <ChevronRight className="fold-arrow" />
        <FileName file={file} />
        <LineCounts {...file} />
      </summary>
      {patch !== undefined && isNear && (
        <Patch path={path} patch={patch} since={source.since ?? 'start'} split={split} />
      )}
      {patch !== undefined && !isNear && (
        <div style={{ height: Math.min(MAX_PLACEHOLDER_PX, (additions + deletions + 6) * LINE_PX) }} />
      )}
      {omitted === 'on_request' && (
        <Button
          variant="quiet"
          className="diff-more"
          aria-busy={busy}
          onClick={() => busy || setAttempts(attempts + 1)}
        >
          Show this diff
        </Button>
      )}
      {omitted && omitted !== 'on_request' && <p className="diff-note">{OMITTED[omitted]}</p>}
      {error && <Problem message={error.message} />}
    </details>
  );
}
