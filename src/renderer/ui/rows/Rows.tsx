// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out with most of its rows left out
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus goes to a whole row, never to a cell or a heading
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the keys come through the command registry
import type { VirtualItem } from '@tanstack/react-virtual';
import { type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { carryOut, type Handlers, useCommands, useLayers } from '../../commands/bindings.ts';
import { Inspector } from '../Inspector.tsx';
import { go } from '../location.ts';
import { commandItems, type MenuItem, openMenu } from '../Menu.tsx';
import { useRemembered } from '../remembered.ts';
import { BulkBar, type BulkButtons } from './BulkBar.tsx';
import { type Line, linesOf, type RowLine, type Section } from './lines.ts';
import { useSelection } from './use-selection.ts';
import { useWindow } from './use-window.ts';
import './rows.css';

export interface RowState {
  /** Whether the keys act on this row. The controls of any other should be left out of the tab order. */
  current: boolean;
  /** Its commands, for a `MenuButton`. */
  menu(): MenuItem[];
}

export interface RowsProps<Item> {
  label: string;
  /** The view that it is in, by which its scroll and selection are remembered. */
  link: string;
  /** For a long list, keep this and `keyOf` the same from one render to the next. */
  sections: readonly Section<Item>[];
  keyOf(item: Item): string;
  /** Where a click on the row, or Enter, leads. */
  linkOf?(item: Item): string | undefined;
  /** What can be done with the selected rows. It feeds the keys, the palette, the menus and the bulk bar. */
  commands?(items: [Item, ...Item[]]): Handlers;
  /** With this, several rows can be selected. */
  bulk?: BulkButtons;
  canMark?(item: Item): boolean;
  /** Such a row is still drawn, but the selection has moved on. */
  isLeaving?(item: Item): boolean;
  /** What the inspector shows. */
  inspect?(item: Item): ReactNode;
  /** The first row is selected from the start. */
  startsAtTop?: boolean;
  /** These scroll with the rows. */
  above?: ReactNode;
  below?: ReactNode;
  /** Stays at the foot of the pane. */
  foot?(handlers: Handlers): ReactNode;
  children(item: Item, state: RowState): ReactNode;
}

const STEP_PX = 80;
const CONTROLS = 'a, button, input, textarea, select';

/** A pane that holds a list of any length, worked by keyboard or pointer. Only the rows in view are drawn. */
export const Rows = <Item,>(props: RowsProps<Item>) => <RowsAtLink key={props.link} {...props} />;

function RowsAtLink<Item>(props: RowsProps<Item>) {
  const { link, sections, keyOf, linkOf, bulk, inspect, isLeaving } = props;
  const { lines, rows } = useMemo(() => linesOf(sections, keyOf, isLeaving), [sections, keyOf, isLeaving]);
  const selection = useSelection(link, rows, props);
  const { current, position, marked } = selection;
  const [focusedKey, setFocusedKey] = useState<string>();
  const focused = useMemo(() => lines.findIndex(({ key }) => key === focusedKey), [lines, focusedKey]);
  const { scroller, virtualizer, drawn } = useWindow(link, lines, [current?.index, focused]);
  const [inspecting, setInspecting] = useRemembered('inspecting', false);

  const followsKey = useRef(false);
  const arriving = useRef(true);
  const covered = useLayers(({ open }) => open.length > 0);
  useLayoutEffect(() => {
    const sent = followsKey.current || selection.arrived;
    followsKey.current = false;
    const unfocused = arriving.current ? 'body, nav a' : 'body, [inert], [inert] *';
    arriving.current = false;
    if (!current || covered) return;
    if (sent) virtualizer.scrollToIndex(position === 0 ? 0 : current.index);
    // The focus falls to the body when its row, field or dialog goes.
    if (sent || document.activeElement?.matches(unfocused))
      scroller.current?.querySelector<HTMLElement>('[data-current]')?.focus({ preventScroll: true });
  });

  function moveTo(target: number, marking?: boolean): void {
    if (marking) selection.markRange(position, target);
    followsKey.current = true;
    selection.moveTo(target);
  }

  function handlersFor([first, ...others]: RowLine<Item>[]): Handlers {
    if (!first) return {};
    const alone = others.length === 0;
    const target = alone && linkOf?.(first.item);
    return {
      open: target ? () => go(target) : undefined,
      inspect: Boolean(inspect?.(first.item)) && (() => setInspecting(!inspecting)),
      ...props.commands?.([first.item, ...others.map(({ item }) => item)]),
    };
  }

  const handlers = handlersFor(marked.length > 0 ? marked : current ? [current] : []);
  const menuOf = (row: RowLine<Item>) => commandItems(handlersFor(selection.isMarked(row) ? marked : [row]));
  const any = rows.length > 0;
  useCommands({
    // Past the last row there may be notes to read.
    next: any && (() => (position === rows.length - 1 ? scroller.current?.scrollBy(0, STEP_PX) : moveTo(position + 1))),
    previous: any && (() => moveTo(position - 1)),
    first: any && (() => moveTo(0)),
    last: any && (() => moveTo(rows.length - 1)),
    select: bulk && current && (() => selection.toggle(current)),
    selectDown: bulk && any && (() => moveTo(position + 1, true)),
    selectUp: bulk && any && (() => moveTo(position - 1, true)),
    selectAll: bulk && any && (() => selection.markRange(0, rows.length)),
    deselect: marked.length > 0 && selection.clear,
    ...handlers,
  });

  const onControl = ({ target }: MouseEvent) => Boolean((target as Element).closest(CONTROLS));

  /** On the press, since by the click the focus has moved the cursor. */
  function mark(event: MouseEvent, row: RowLine<Item>): void {
    if (event.button !== 0 || onControl(event)) return;
    if (bulk && event.shiftKey) selection.markRange(position, rows.indexOf(row));
    else if (bulk && (event.metaKey || event.ctrlKey)) selection.toggle(row);
    else selection.clear();
  }

  function draw(line: Line<Item> | undefined, { index, start }: VirtualItem, previous?: VirtualItem) {
    if (!line) return null;
    // Lines stay in the flow, so that one that grows or folds moves the others at once.
    const style = { marginTop: start - (previous?.end ?? 0) };
    const placed = { ref: virtualizer.measureElement, 'data-index': index, style };
    if (line.kind === 'row') {
      const isCurrent = line === current;
      const leaving = isLeaving?.(line.item) || undefined;
      const leads = linkOf?.(line.item);
      return (
        <div
          key={line.key}
          {...placed}
          role="row"
          className="line"
          aria-rowindex={index}
          aria-selected={marked.length > 0 ? selection.isMarked(line) : isCurrent}
          data-row
          data-leaving={leaving}
          inert={leaving}
          data-current={isCurrent || undefined}
          tabIndex={line === (current ?? rows[0]) ? 0 : -1}
          onFocus={() => isCurrent || selection.moveTo(rows.indexOf(line))}
          onMouseDown={(event) => mark(event, line)}
          onClick={(event) => leads && !onControl(event) && go(leads)}
          onDoubleClick={(event) => onControl(event) || carryOut(handlers.edit)}
          onContextMenu={(event) => onControl(event) || openMenu(event, menuOf(line))}
        >
          <div role="gridcell">{props.children(line.item, { current: isCurrent, menu: () => menuOf(line) })}</div>
        </div>
      );
    }
    if (!('section' in line)) {
      return (
        <div key={line.key} {...placed} className={`rows-${line.kind}`} data-before={lines[index + 1]?.kind}>
          {props[line.kind]}
        </div>
      );
    }
    return (
      <div key={line.key} {...placed} role="row" aria-rowindex={index} onFocus={() => setFocusedKey(line.key)}>
        <div role="gridcell">{line.kind === 'heading' ? <Heading {...line} /> : line.section.footer?.()}</div>
      </div>
    );
  }

  const [above, ...middle] = drawn.map((item, order) => draw(lines[item.index], item, drawn[order - 1]));
  const below = middle.pop();
  const details = inspecting && current && inspect?.(current.item);
  return (
    <>
      <div className="rows">
        <div ref={scroller} className="scroller" data-pane tabIndex={any ? -1 : 0}>
          <div className="rows-column">
            {above}
            {middle.length > 0 && (
              <div
                role="grid"
                aria-label={props.label}
                aria-rowcount={lines.length - 2}
                aria-multiselectable={Boolean(bulk)}
              >
                {middle}
              </div>
            )}
            {below}
          </div>
        </div>
        {bulk && marked.length > 0 && (
          <BulkBar count={marked.length} buttons={bulk} handlers={handlers} onClear={selection.clear} />
        )}
        {props.foot?.(handlers)}
      </div>
      {details && <Inspector onClose={() => setInspecting(false)}>{details}</Inspector>}
    </>
  );
}

function Heading({ section: { title, items, count = items.length, tools } }: { section: Section<unknown> }) {
  return (
    <div className="rows-heading">
      <h2 className="clipped">{title}</h2>
      {count > 0 && <span className="meta count">{count.toLocaleString('en')}</span>}
      {tools && <span className="row-end">{tools}</span>}
    </div>
  );
}
