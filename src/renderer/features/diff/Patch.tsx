import { Fragment, type KeyboardEvent, use, useMemo, useRef, useState } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { revealHiddenCharacters } from '../../ui/text/hidden-characters.ts';
import { CommentField } from '../comments/CommentField.tsx';
import { CommentDraftKey, startComment, useComments } from '../comments/drafts.ts';
import { type DiffLine, pairSideBySide, parsePatchLines } from './lines.ts';

const LINES_PER_PAGE = 1000;
const LINE_CLASSES = { '+': 'diff-added', '-': 'diff-removed', ' ': '', '@': 'diff-remark', '\\': 'diff-remark' };
const SIGNS: Record<string, string> = { '+': '+', '-': '−' };
const ARROW_DIRECTIONS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const isCode = (line: DiffLine) => line.sign !== '@' && line.sign !== '\\';
const lineIndexAt = (node?: Node | null) =>
  (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('[data-line]')?.dataset.line;

interface PatchProps {
  path: string;
  patch: string;
  /** What the diff is against. A removed line has a different number for each choice. */
  since: string;
  split: boolean;
}

export function Patch({ path, patch, since, split }: PatchProps) {
  const draft = use(CommentDraftKey);
  const element = useRef<HTMLDivElement>(null);
  const lines = useMemo(() => parsePatchLines(patch), [patch]);
  const [limit, setLimit] = useState(LINES_PER_PAGE);
  /** The focused line, and the line at which a selection of several began. */
  const [range, setRange] = useState<{ cursor: number; anchor: number }>();
  const comments = useComments(draft);
  const commentsByAnchor = new Map(
    comments.flatMap((draftComment) => (draftComment.path === path ? [[draftComment.at, draftComment]] : [])),
  );
  if (lines.length === 0) return <pre className="diff-note">{patch.split('\n').slice(1).join('\n').trim()}</pre>;

  const anchorOf = (line?: DiffLine) => `diff ${path} ${line?.new ?? `${since} ${line?.old}`}`;
  const indexOf = (target: string) => lines.findIndex((line) => isCode(line) && anchorOf(line) === target);
  const spans = [...commentsByAnchor.values()].map(({ at, from = at }) => [indexOf(from), indexOf(at)]);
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
      isHere && !extend ? [selection.anchorNode, selection.focusNode].flatMap((node) => lineIndexAt(node) ?? []) : [];
    const anchor = range && (extend || range.cursor === cursor) ? range.anchor : cursor;
    const ends = [cursor, anchor, ...selected.map(Number)];
    const chosen = lines.slice(Math.min(...ends), Math.max(...ends) + 1).filter(isCode);
    const numbered = chosen.find((line) => line.new) ?? chosen[0];
    if (!draft || !numbered) return;
    const mixed = chosen.some(({ sign }) => sign === '-') && numbered.sign !== '-';
    setRange({ cursor: anchor, anchor });
    selection?.removeAllRanges();
    startComment(draft, {
      at: anchorOf(chosen.at(-1)),
      from: anchorOf(chosen[0]),
      path,
      line: numbered.new ?? numbered.old ?? 1,
      removed: numbered.sign === '-',
      quote: chosen.map(({ sign, text }) => (mixed ? sign + text : text)).join('\n'),
    });
  }

  function moveCursor(event: KeyboardEvent, from: number): void {
    const step = ARROW_DIRECTIONS[event.key];
    if (!step) return;
    event.preventDefault();
    const candidates = step > 0 ? lines.slice(from + 1, limit) : lines.slice(0, from).reverse();
    const cursor = candidates.find(isCode)?.index ?? from;
    setRange({ cursor, anchor: event.shiftKey ? (range?.cursor === from ? range.anchor : from) : cursor });
    focus(cursor);
  }

  function renderCell(line: DiffLine | undefined, sides: ('old' | 'new')[]) {
    if (!line) return <div className="diff-line diff-blank" />;
    const { index, sign, text } = line;
    const numbers = sides.map((side) => <span key={side}>{line[side]}</span>);
    const isDuplicate = sign === ' ' && sides.at(-1) === 'old';
    return (
      <div className={`diff-line ${LINE_CLASSES[sign]} ${isMarked(line) ? 'diff-marked' : ''}`} data-line={index}>
        {draft && isCode(line) && !isDuplicate ? (
          <button
            type="button"
            className="diff-numbers"
            aria-label={`Comment on ${sign === '-' ? 'removed ' : ''}line ${line.new ?? line.old}`}
            tabIndex={index === tabStop ? 0 : -1}
            data-comment
            onClick={({ shiftKey }) => comment(index, shiftKey)}
            onKeyDown={(event) => moveCursor(event, index)}
          >
            {numbers}
          </button>
        ) : (
          <span className="diff-numbers">{numbers}</span>
        )}
        <span className="diff-sign">{SIGNS[sign]}</span>
        <code>{revealHiddenCharacters(text)}</code>
      </div>
    );
  }

  const shown = lines.slice(0, limit);
  const sides = split && lines.some(({ old }) => old) && lines.some((line) => line.new);
  return (
    <div ref={element} className="diff-patch">
      {(sides ? pairSideBySide(shown) : shown.map((line) => [line])).map((row) => (
        <Fragment key={(row[0] ?? row[1])?.index}>
          {sides ? (
            <div className="diff-sides">
              {renderCell(row[0], ['old'])}
              {renderCell(row[1], ['new'])}
            </div>
          ) : (
            renderCell(row[0], ['old', 'new'])
          )}
          {[...new Set(row)].map((line) => {
            const found = line && isCode(line) && commentsByAnchor.get(anchorOf(line));
            return (
              found &&
              draft && (
                <CommentField
                  className="diff-comment"
                  key={found.at}
                  draft={draft}
                  comment={found}
                  onLeave={() => focus(line.index)}
                />
              )
            );
          })}
        </Fragment>
      ))}
      {lines.length > limit && (
        <Button variant="quiet" className="diff-more" onClick={() => setLimit(limit + LINES_PER_PAGE)}>
          Show more <span className="meta">{pluralize(lines.length - limit, 'line')} left</span>
        </Button>
      )}
    </div>
  );
}
