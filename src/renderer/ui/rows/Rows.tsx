// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out with most of its rows left out
import type { VirtualItem } from '@tanstack/react-virtual';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { carryOut, type Handlers, useCommands, useLayers } from '../../commands/bindings.ts';
import { Inspector } from '../Inspector.tsx';
import { go } from '../location.ts';
import { commandItems } from '../Menu.tsx';
import { useRemembered } from '../remembered.ts';
import { BulkBar, type BulkButtons } from './BulkBar.tsx';
import { type Line, linesOf, type RowLine, type Section } from './lines.ts';
import { Heading, OtherLine, placed, Row, type RowEvents, type RowState } from './Row.tsx';
import { useSelection } from './use-selection.ts';
import { useWindow } from './use-window.ts';
import './rows.css';
import { holdsMod } from '../../commands/modifier.ts';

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
    // A menu closes when it loses the focus.
    if (document.activeElement?.closest('[role=menu]')) return;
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

  const latest: RowEvents<Item> = {
    focus: (row) => selection.moveTo(rows.indexOf(row)),
    // On the press, since by the click the focus has moved the cursor.
    press(row, { button, shiftKey, metaKey, ctrlKey }) {
      if (button !== 0) return;
      if (bulk && shiftKey) selection.markRange(position, rows.indexOf(row));
      else if (bulk && holdsMod({ metaKey, ctrlKey })) selection.toggle(row);
      else selection.clear();
    },
    click: (row) => carryOut(linkOf?.(row.item) ? handlersFor([row]).open : undefined),
    doubleClick: () => carryOut(handlers.edit),
    menu: (row) => commandItems(handlersFor(selection.isMarked(row) ? marked : [row])),
  };
  const events = useRef(latest);
  useLayoutEffect(() => {
    events.current = latest;
  });

  function draw(line: Line<Item> | undefined, { index, start }: VirtualItem, previous?: VirtualItem) {
    if (!line) return null;
    const placing = { index, gap: start - (previous?.end ?? 0), measure: virtualizer.measureElement };
    if (line.kind === 'row') {
      return (
        <Row
          key={line.key}
          {...placing}
          line={line}
          current={line === current}
          selected={marked.length > 0 ? selection.isMarked(line) : line === current}
          tabbable={line === (current ?? rows[0])}
          leaving={isLeaving?.(line.item)}
          events={events}
          render={props.children}
        />
      );
    }
    if ('section' in line) {
      return (
        <OtherLine key={line.key} {...placing} onFocus={() => setFocusedKey(line.key)}>
          {line.kind === 'heading' ? <Heading section={line.section} /> : line.section.footer?.()}
        </OtherLine>
      );
    }
    return (
      <div key={line.key} {...placed(placing)} className={`rows-${line.kind}`} data-before={lines[index + 1]?.kind}>
        {props[line.kind]}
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
