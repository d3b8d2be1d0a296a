import { useLayoutEffect, useRef, useState } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import type { InputOf } from '../../../shared/operations/index.ts';
import { type Changes, summaryOfChanges } from '../../../shared/run/changes.ts';
import { useCommands } from '../../commands/bindings.ts';
import { List } from '../../ui/List.tsx';
import { Counts, FileDiff, FileName } from './FileDiff.tsx';
import './diff.css';

/** Room for about 60 characters on each side. */
const SPLIT_FROM_PX = 1080;

/** The list of changed files, then the diff of each. */
export function Diff({ changes, source }: { changes: Changes; source: InputOf<'get_run_changes'> }) {
  const { files, fileCount } = changes;
  const element = useRef<HTMLDivElement>(null);
  const [split, setSplit] = useState(false);
  useLayoutEffect(() => {
    const watch = new ResizeObserver(([entry]) => setSplit((entry?.contentRect.width ?? 0) >= SPLIT_FROM_PX));
    if (element.current) watch.observe(element.current);
    return () => watch.disconnect();
  }, []);

  const sections = () => [...(element.current?.querySelectorAll('details') ?? [])];
  function show(index: number): void {
    const section = sections()[index];
    section?.scrollIntoView();
    section?.querySelector('summary')?.focus({ preventScroll: true });
  }
  function step(by: 1 | -1): void {
    const top = element.current?.closest('.scroller')?.getBoundingClientRect().top ?? 0;
    const focused = sections().findIndex((section) => section.contains(document.activeElement));
    show((focused >= 0 ? focused : sections().findLastIndex((one) => one.getBoundingClientRect().top <= top + 1)) + by);
  }
  useCommands({ nextFile: () => step(1), previousFile: () => step(-1) });

  return (
    <div ref={element} className="diff">
      <div>
        <p className="diff-summary">{summaryOfChanges(changes)}.</p>
        {files.length > 1 && (
          <nav aria-label="Changed files">
            <List items={files} first={12}>
              {(file) => (
                <li key={file.path}>
                  <button type="button" className="row diff-entry" onClick={() => show(files.indexOf(file))}>
                    <FileName file={file} />
                    <Counts {...file} />
                  </button>
                </li>
              )}
            </List>
          </nav>
        )}
      </div>
      {files.map((file) => (
        <FileDiff key={file.path} file={file} source={source} split={split} />
      ))}
      {fileCount > files.length && (
        <p className="tone-muted">{pluralize(fileCount - files.length, 'more file')} not listed.</p>
      )}
    </div>
  );
}
