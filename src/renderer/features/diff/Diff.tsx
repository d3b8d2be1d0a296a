import { useLayoutEffect, useRef, useState } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import type { InputOf } from '../../../shared/operations/index.ts';
import { type Changes, summarizeChanges } from '../../../shared/run/changes.ts';
import { useCommands } from '../../ui/commands/bindings.ts';
import { List } from '../../ui/layout/List.tsx';
import { FileDiff, FileName, LineCounts } from './FileDiff.tsx';
import './diff.css';

/** Room for about 60 characters on each side. */
const MIN_SPLIT_WIDTH_PX = 1080;

/** The list of changed files, then the diff of each. */
export function Diff({ changes, source }: { changes: Changes; source: InputOf<'get_run_changes'> }) {
  const { files, fileCount } = changes;
  const element = useRef<HTMLDivElement>(null);
  const [split, setSplit] = useState(false);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSplit((entry?.contentRect.width ?? 0) >= MIN_SPLIT_WIDTH_PX));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);

  const sections = () => [...(element.current?.querySelectorAll('details') ?? [])];
  function showFile(index: number): void {
    const section = sections()[index];
    section?.scrollIntoView();
    section?.querySelector('summary')?.focus({ preventScroll: true });
  }
  function moveToFile(by: 1 | -1): void {
    const top = element.current?.closest('.scroller')?.getBoundingClientRect().top ?? 0;
    const focused = sections().findIndex((section) => section.contains(document.activeElement));
    showFile(
      (focused >= 0 ? focused : sections().findLastIndex((section) => section.getBoundingClientRect().top <= top + 1)) +
        by,
    );
  }
  useCommands({ nextFile: () => moveToFile(1), previousFile: () => moveToFile(-1) });

  return (
    <div ref={element} className="diff">
      <div>
        <p className="diff-summary">{summarizeChanges(changes)}.</p>
        {files.length > 1 && (
          <nav aria-label="Changed files">
            <List items={files} initialCount={12}>
              {(file) => (
                <li key={file.path}>
                  <button type="button" className="row diff-entry" onClick={() => showFile(files.indexOf(file))}>
                    <FileName file={file} />
                    <LineCounts {...file} />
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
