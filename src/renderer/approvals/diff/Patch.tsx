import { Fragment, type KeyboardEvent, use, useMemo, useRef, useState } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import { Button } from '../../ui/Button.tsx';
import { Comment } from '../Comment.tsx';
import { Commenting, startComment, useComments } from '../drafts.ts';
import { visible } from '../visible.ts';
import { type DiffLine, linesOfPatch, sideBySide } from './lines.ts';

const LINES_AT_ONCE = 1000;
const LOOKS = { '+': 'added', '-': 'removed', ' ': '', '@': 'remark', '\\': 'remark' };
const SIGNS: Record<string, string> = { '+': '+', '-': '−' };
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const isCode = (line: DiffLine) => LOOKS[line.sign] !== 'remark';
const indexAt = (node?: Node | null) =>
  (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('[data-line]')?.dataset.line;

interface PatchProps {
  path: string;
  patch: string;
  /** What the old side is, since a removed line has another number in each. */
  since: string;
  split: boolean;
}

export function Patch({ path, patch, since, split }: PatchProps) {
  const draft = use(Commenting);
  const element = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => linesOfPatch(patch), [patch]);
  const [most, setMost] = useState(LINES_AT_ONCE);
  /** The line that has the keyboard, and the one that a selection of several began at. */
  const [range, setRange] = useState<{ cursor: number; anchor: number }>();
  const comments = useComments(draft);
  const own = new Map(comments.flatMap((one) => (one.path === path ? [[one.at, one]] : [])));
  if (lines.length === 0) return <pre className="diff-note">{patch.split('\n').slice(1).join('\n').trim()}</pre>;

  const placeOf = (line?: DiffLine) => `diff ${path} ${line?.new ?? `${since} ${line?.old}`}`;
  const indexOf = (place: string) => lines.findIndex((line) => isCode(line) && placeOf(line) === place);
  const spans = [...own.values()].map(({ at, from = at }) => [indexOf(from), indexOf(at)]);
  if (range && range.anchor !== range.cursor) spans.push([range.anchor, range.cursor].sort((a, b) => a - b));
  const isMarked = ({ index }: DiffLine) =>
    spans.some(([from = -1, to = -1]) => from >= 0 && from <= index && index <= to);
  const focus = (index: number) =>
    element.current?.querySelector<HTMLElement>(`[data-line="${index}"] button`)?.focus();
  const tabStop = range?.cursor ?? lines.find(isCode)?.index;

  function comment(cursor: number, extend: boolean): void {
    const selection = getSelection();
    const isHere =
      selection && !selection.isCollapsed && element.current?.contains(selection.getRangeAt(0).commonAncestorContainer);
    const selected =
      isHere && !extend ? [selection.anchorNode, selection.focusNode].flatMap((node) => indexAt(node) ?? []) : [];
    const anchor = range && (extend || range.cursor === cursor) ? range.anchor : cursor;
    const ends = [cursor, anchor, ...selected.map(Number)];
    const chosen = lines.slice(Math.min(...ends), Math.max(...ends) + 1).filter(isCode);
    const numbered = chosen.find((line) => line.new) ?? chosen[0];
    if (!draft || !numbered) return;
    const mixed = chosen.some(({ sign }) => sign === '-') && numbered.sign !== '-';
    setRange({ cursor: anchor, anchor });
    selection?.removeAllRanges();
    startComment(draft, {
      at: placeOf(chosen.at(-1)),
      from: placeOf(chosen[0]),
      path,
      line: numbered.new ?? numbered.old ?? 1,
      removed: numbered.sign === '-',
      quote: chosen.map(({ sign, text }) => (mixed ? sign + text : text)).join('\n'),
    });
  }

  function walk(event: KeyboardEvent, from: number): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const onward = step > 0 ? lines.slice(from + 1, most) : lines.slice(0, from).reverse();
    const cursor = onward.find(isCode)?.index ?? from;
    setRange({ cursor, anchor: event.shiftKey ? (range?.cursor === from ? range.anchor : from) : cursor });
    focus(cursor);
  }

  function cell(line: DiffLine | undefined, sides: ('old' | 'new')[]) {
    if (!line) return <div className="diff-line blank" />;
    const { index, sign, text } = line;
    const numbers = sides.map((side) => <span key={side}>{line[side]}</span>);
    const isTwin = sign === ' ' && sides.at(-1) === 'old';
    return (
      <div className={`diff-line ${LOOKS[sign]} ${isMarked(line) ? 'marked' : ''}`} data-line={index}>
        {draft && isCode(line) && !isTwin ? (
          <button
            type="button"
            className="diff-numbers"
            aria-label={`Comment on ${sign === '-' ? 'removed ' : ''}line ${line.new ?? line.old}`}
            tabIndex={index === tabStop ? 0 : -1}
            data-comment
            onClick={({ shiftKey }) => comment(index, shiftKey)}
            onKeyDown={(event) => walk(event, index)}
          >
            {numbers}
          </button>
        ) : (
          <span className="diff-numbers">{numbers}</span>
        )}
        <span className="diff-sign">{SIGNS[sign]}</span>
        <code>{visible(text)}</code>
      </div>
    );
  }

  const shown = lines.slice(0, most);
  const sides = split && lines.some(({ old }) => old) && lines.some((line) => line.new);
  return (
    <div ref={element} className={draft ? 'patch commentable' : 'patch'}>
      {(sides ? sideBySide(shown) : shown.map((line) => [line])).map((row) => (
        <Fragment key={(row[0] ?? row[1])?.index}>
          {sides ? (
            <div className="diff-sides">
              {cell(row[0], ['old'])}
              {cell(row[1], ['new'])}
            </div>
          ) : (
            cell(row[0], ['old', 'new'])
          )}
          {[...new Set(row)].map((line) => {
            const found = line && isCode(line) && own.get(placeOf(line));
            return (
              found &&
              draft && <Comment key={found.at} draft={draft} comment={found} onLeave={() => focus(line.index)} />
            );
          })}
        </Fragment>
      ))}
      {lines.length > most && (
        <Button look="quiet" className="diff-more" onClick={() => setMost(most + LINES_AT_ONCE)}>
          Show more <span className="meta">{pluralize(lines.length - most, 'line')} left</span>
        </Button>
      )}
    </div>
  );
}
