// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out with most of its rows left out

import type { VirtualItem } from '@tanstack/react-virtual';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { type CommandHandlers, runHandler, useCommands } from '../commands/bindings.ts';
import { isModPressed } from '../commands/modifier.ts';
import { Inspector } from '../layout/Inspector.tsx';
import { useCommandMenuItems } from '../overlays/Menu.tsx';
import { navigate } from '../state/location.ts';
import { useOverlays } from '../state/overlays.ts';
import { useSessionState } from '../state/session.ts';
import { BulkBar, type BulkButtons } from './BulkBar.tsx';
import { flattenSections, type ListLine, type RowLine, type Section } from './lines.ts';
import { placementProps, Row, type RowEvents, type RowState, SectionHeading, SectionLine } from './Row.tsx';
import { useSelection } from './use-selection.ts';
import { useVirtualLines } from './use-virtual-lines.ts';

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
  commands?(items: [Item, ...Item[]]): CommandHandlers;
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
  footer?(handlers: CommandHandlers): ReactNode;
  children(item: Item, state: RowState): ReactNode;
}

const SCROLL_STEP_PX = 80;

/** A pane that holds a list of any length, worked by keyboard or pointer. Only the rows in view are drawn. */
export const Rows = <Item,>(props: RowsProps<Item>) => <RowsAtLink key={props.link} {...props} />;

function RowsAtLink<Item>(props: RowsProps<Item>) {
  const { link, sections, keyOf, linkOf, bulk, inspect, isLeaving } = props;
  const { lines, rows } = useMemo(() => flattenSections(sections, keyOf, isLeaving), [sections, keyOf, isLeaving]);
  const selection = useSelection(link, rows, props);
  const { current, position, marked } = selection;
  const [focusedKey, setFocusedKey] = useState<string>();
  const focused = useMemo(() => lines.findIndex(({ key }) => key === focusedKey), [lines, focusedKey]);
  const { scroller, virtualizer, drawn: virtualItems } = useVirtualLines(link, lines, [current?.index, focused]);
  const [inspecting, setInspecting] = useSessionState('inspecting', false);

  const movedByKey = useRef(false);
  const isFirstRender = useRef(true);
  const isUnderDialog = useOverlays(({ layers }) => layers.length > 0);
  const toMenuItems = useCommandMenuItems();
  useLayoutEffect(() => {
    const shouldReveal = movedByKey.current || selection.arrived;
    movedByKey.current = false;
    const unfocused = isFirstRender.current ? 'body, nav a' : 'body, [inert], [inert] *';
    isFirstRender.current = false;
    if (!current || isUnderDialog) return;
    if (shouldReveal) virtualizer.scrollToIndex(position === 0 ? 0 : current.index);
    // A menu closes when it loses the focus.
    if (document.activeElement?.closest('[role=menu]')) return;
    // The focus falls to the body when its row, field or dialog goes.
    if (shouldReveal || document.activeElement?.matches(unfocused))
      scroller.current?.querySelector<HTMLElement>('[data-current]')?.focus({ preventScroll: true });
  });

  function moveTo(target: number, marking?: boolean): void {
    if (marking) selection.markRange(position, target);
    movedByKey.current = true;
    selection.moveTo(target);
  }

  function getHandlers([first, ...others]: RowLine<Item>[]): CommandHandlers {
    if (!first) return {};
    const isSingle = others.length === 0;
    const target = isSingle && linkOf?.(first.item);
    return {
      open: target ? () => navigate(target) : undefined,
      inspect: Boolean(inspect?.(first.item)) && (() => setInspecting(!inspecting)),
      ...props.commands?.([first.item, ...others.map(({ item }) => item)]),
    };
  }

  const handlers = getHandlers(marked.length > 0 ? marked : current ? [current] : []);
  const hasRows = rows.length > 0;
  useCommands({
    // Past the last row there may be notes to read.
    next:
      hasRows &&
      (() => (position === rows.length - 1 ? scroller.current?.scrollBy(0, SCROLL_STEP_PX) : moveTo(position + 1))),
    previous: hasRows && (() => moveTo(position - 1)),
    first: hasRows && (() => moveTo(0)),
    last: hasRows && (() => moveTo(rows.length - 1)),
    select: bulk && current && (() => selection.toggle(current)),
    selectDown: bulk && hasRows && (() => moveTo(position + 1, true)),
    selectUp: bulk && hasRows && (() => moveTo(position - 1, true)),
    selectAll: bulk && hasRows && (() => selection.markRange(0, rows.length)),
    deselect: marked.length > 0 && selection.clear,
    ...handlers,
  });

  const latest: RowEvents<Item> = {
    focus: (row) => selection.moveTo(rows.indexOf(row)),
    // On mouse down, since by the time of the click the focus has already moved the cursor.
    press(row, { button, shiftKey, metaKey, ctrlKey }) {
      if (button !== 0) return;
      if (bulk && shiftKey) selection.markRange(position, rows.indexOf(row));
      else if (bulk && isModPressed({ metaKey, ctrlKey })) selection.toggle(row);
      else selection.clear();
    },
    click: (row) => runHandler(linkOf?.(row.item) ? getHandlers([row]).open : undefined),
    doubleClick: () => runHandler(handlers.edit),
    menu: (row) => toMenuItems(getHandlers(selection.isMarked(row) ? marked : [row])),
  };
  const events = useRef(latest);
  useLayoutEffect(() => {
    events.current = latest;
  });

  function renderLine(line: ListLine<Item> | undefined, { index, start }: VirtualItem, previous?: VirtualItem) {
    if (!line) return null;
    const placement = { index, gap: start - (previous?.end ?? 0), measure: virtualizer.measureElement };
    if (line.kind === 'row') {
      return (
        <Row
          key={line.key}
          {...placement}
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
        <SectionLine key={line.key} {...placement} onFocus={() => setFocusedKey(line.key)}>
          {line.kind === 'heading' ? <SectionHeading section={line.section} /> : line.section.footer?.()}
        </SectionLine>
      );
    }
    return (
      <div
        key={line.key}
        {...placementProps(placement)}
        className={`rows-${line.kind}`}
        data-before={lines[index + 1]?.kind}
      >
        {props[line.kind]}
      </div>
    );
  }

  const [above, ...middle] = virtualItems.map((item, order) =>
    renderLine(lines[item.index], item, virtualItems[order - 1]),
  );
  const below = middle.pop();
  const details = inspecting && current && inspect?.(current.item);
  return (
    <>
      <div className="rows">
        <div ref={scroller} className="scroller" data-pane tabIndex={hasRows ? -1 : 0}>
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
        {props.footer?.(handlers)}
      </div>
      {details && <Inspector onClose={() => setInspecting(false)}>{details}</Inspector>}
    </>
  );
}
