// One menu serves the whole page, so that a row pays nothing for having one.
import { Check, Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ComponentProps, type MouseEvent, useRef } from 'react';
import { create } from 'zustand';
import { COMMANDS, type CommandId } from '../../shared/commands.ts';
import { carryOut, type Handlers, offeredIn } from '../commands/bindings.ts';
import { Keys, titleOf } from '../commands/Keys.tsx';
import { Button } from './Button.tsx';
import './overlays.css';

export interface MenuItem {
  title: string;
  run(): unknown;
  /** Whose key to show. */
  command?: CommandId;
  /** For one of a set of choices. */
  checked?: boolean;
  /** Has a line above it. */
  apart?: boolean;
}

interface OpenMenu {
  items: MenuItem[];
  at: DOMRect;
  align: 'start' | 'end';
  opener: HTMLElement;
}

const useMenu = create<{ menu?: OpenMenu }>()(() => ({}));

const GROUP_STARTS: CommandId[] = ['due', 'inspect', 'delete', 'completeProject'];

/** The inbox's own commands are left out, since they have a bar. */
export const commandItems = (handlers: Handlers): MenuItem[] =>
  offeredIn(handlers)
    .filter((id) => !COMMANDS[id].keyOnly && COMMANDS[id].scope !== 'Inbox')
    .map((id) => ({
      title: titleOf(id),
      command: id,
      apart: GROUP_STARTS.includes(id),
      run: () => carryOut(handlers[id]),
    }));

/** Under the control that was pressed, or at the pointer after a right click. */
export function openMenu(event: MouseEvent<HTMLElement>, items: MenuItem[]): void {
  event.preventDefault();
  const opener = event.currentTarget;
  const atPointer = event.type === 'contextmenu';
  const at = atPointer ? new DOMRect(event.clientX, event.clientY) : opener.getBoundingClientRect();
  const align = !atPointer && at.left > window.innerWidth / 2 ? 'end' : 'start';
  const closes = !atPointer && useMenu.getState().menu?.opener === opener;
  useMenu.setState({ menu: closes ? undefined : { items, at, align, opener } });
}

type MenuButtonProps = ComponentProps<typeof Button> & { items(): MenuItem[] };

/** With no children it is three dots, named "More". */
export const MenuButton = ({ items, children, ...props }: MenuButtonProps) => (
  <Button
    look="quiet"
    aria-haspopup="menu"
    {...(!children && { className: 'icon', 'aria-label': 'More', title: 'More' })}
    {...props}
    onClick={(event) => openMenu(event, items())}
  >
    {children ?? <Ellipsis />}
  </Button>
);

export function MenuHost() {
  const menu = useMenu((state) => state.menu);
  const chosen = useRef<MenuItem>(undefined);
  if (!menu) return null;
  const { left, top, width, height } = menu.at;

  /** The item runs only now, so that a field or a dialog that it opens keeps the focus. */
  function finish(event: Event): void {
    event.preventDefault();
    if (document.activeElement === document.body) menu?.opener.focus({ preventScroll: true });
    carryOut(chosen.current?.run);
    chosen.current = undefined;
  }

  return (
    // A modal one would add a style element, which the page's policy forbids.
    <DropdownMenu.Root open modal={false} onOpenChange={() => useMenu.setState({ menu: undefined })}>
      <DropdownMenu.Trigger
        aria-label="Menu"
        tabIndex={-1}
        className="menu-anchor"
        style={{ left, top, width, height }}
      />
      <DropdownMenu.Portal container={menu.opener.closest('dialog')}>
        <DropdownMenu.Content
          className="menu"
          align={menu.align}
          sideOffset={4}
          collisionPadding={8}
          loop
          onCloseAutoFocus={finish}
          // Its own button closes it, and must not find it closed and open it again.
          onInteractOutside={(event) =>
            (event.target as Element).closest('button') === menu.opener && event.preventDefault()
          }
        >
          {menu.items.map((item) => (
            <DropdownMenu.Item
              key={item.title}
              className={item.apart ? 'menu-item apart' : 'menu-item'}
              {...(item.checked !== undefined && { role: 'menuitemradio', 'aria-checked': item.checked })}
              onSelect={() => {
                chosen.current = item;
              }}
            >
              <span className="clipped">{item.title}</span>
              {item.checked && <Check />}
              {item.command && <Keys command={item.command} />}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
