// biome-ignore-all lint/a11y/useSemanticElements: a table cannot be laid out with most of its rows left out
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus goes to a whole row, never to a cell or a heading
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the keys come through the command registry

import { type MouseEvent, memo, type ReactNode, type RefObject, useState } from 'react';
import { openMenu } from '../overlays/Menu.tsx';
import type { MenuItem } from '../state/overlays.ts';
import type { RowLine, Section } from './lines.ts';

export interface RowState {
  /** Whether the keys act on this row. The controls of any other should be left out of the tab order. */
  current: boolean;
  /** True if it is current or hovered. Its tools are drawn only then. */
  active: boolean;
  /** Its commands, for a `MenuButton`. */
  menu(): MenuItem[];
}

export interface RowEvents<Item> {
  focus(row: RowLine<Item>): void;
  press(row: RowLine<Item>, event: MouseEvent): void;
  click(row: RowLine<Item>): void;
  doubleClick(): void;
  menu(row: RowLine<Item>): MenuItem[];
}

/** Lines stay in the flow, `gap` below the one drawn before, so that one that grows or folds moves the others at once. */
interface LinePlacement {
  index: number;
  gap: number;
  measure(element: Element | null): void;
}

export const placementProps = ({ index, gap, measure }: LinePlacement) => ({
  ref: measure,
  'data-index': index,
  style: { marginTop: gap },
});

interface RowProps<Item> extends LinePlacement {
  line: RowLine<Item>;
  current: boolean;
  selected: boolean;
  tabbable: boolean;
  leaving?: boolean;
  events: RefObject<RowEvents<Item>>;
  render(item: Item, state: RowState): ReactNode;
}

const unlessOnControl = (handle: (event: MouseEvent<HTMLElement>) => void) => (event: MouseEvent<HTMLElement>) => {
  if (!(event.target as Element).closest('a, button, input, textarea, select')) handle(event);
};

function PlainRow<Item>({ line, current, selected, tabbable, leaving, events, render, ...placement }: RowProps<Item>) {
  const [pointedAt, setPointedAt] = useState(false);
  const menu = () => events.current.menu(line);
  return (
    <div
      {...placementProps(placement)}
      role="row"
      className="line"
      aria-rowindex={line.index}
      aria-selected={selected}
      data-row
      data-current={current || undefined}
      data-leaving={leaving || undefined}
      inert={leaving}
      tabIndex={tabbable ? 0 : -1}
      onPointerEnter={() => setPointedAt(true)}
      onPointerLeave={() => setPointedAt(false)}
      onFocus={() => current || events.current.focus(line)}
      onMouseDown={unlessOnControl((event) => events.current.press(line, event))}
      onClick={unlessOnControl(() => events.current.click(line))}
      onDoubleClick={unlessOnControl(() => events.current.doubleClick())}
      onContextMenu={unlessOnControl((event) => openMenu(event, menu()))}
    >
      <div role="gridcell">{render(line.item, { current, active: current || pointedAt, menu })}</div>
    </div>
  );
}

/** Scrolling and moving the cursor draw again only the rows that they change. */
export const Row = memo(PlainRow) as typeof PlainRow;

/** A section's heading or footer. */
export const SectionLine = ({
  onFocus,
  children,
  ...placement
}: LinePlacement & { onFocus(): void; children: ReactNode }) => (
  <div {...placementProps(placement)} role="row" aria-rowindex={placement.index} onFocus={onFocus}>
    <div role="gridcell">{children}</div>
  </div>
);

export function SectionHeading({
  section: { title, items, count = items.length, tools },
}: {
  section: Section<unknown>;
}) {
  return (
    <div className="rows-heading">
      <h2 className="clipped">{title}</h2>
      {count > 0 && <span className="meta count">{count.toLocaleString('en')}</span>}
      {tools && <span className="row-end">{tools}</span>}
    </div>
  );
}
