// One menu serves the whole page, so that a row pays nothing for having one.

import { Check, Ellipsis } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { type ComponentProps, type MouseEvent, use, useRef } from 'react';
import { type CommandHandlers, runHandler } from '../commands/bindings.ts';
import { CommandKeys } from '../commands/CommandKeys.tsx';
import { CommandCatalog } from '../commands/catalog.ts';
import { Button } from '../controls/Button.tsx';
import { type MenuItem, useOverlays } from '../state/overlays.ts';

/** Returns a function that lists the commands with a handler as menu items, in the catalog's order. */
export function useCommandMenuItems(): (handlers: CommandHandlers) => MenuItem[] {
  const catalog = use(CommandCatalog);
  return (handlers) =>
    [...catalog].flatMap(([command, { title, isInMenus, startsGroup }]) =>
      isInMenus && handlers[command] ? { title, command, startsGroup, run: () => runHandler(handlers[command]) } : [],
    );
}

/** Under the control that was pressed, or at the pointer after a right click. */
export function openMenu(event: MouseEvent<HTMLElement>, items: MenuItem[]): void {
  event.preventDefault();
  const opener = event.currentTarget;
  const atPointer = event.type === 'contextmenu';
  const at = atPointer ? new DOMRect(event.clientX, event.clientY) : opener.getBoundingClientRect();
  const align = !atPointer && at.left > window.innerWidth / 2 ? 'end' : 'start';
  const closes = !atPointer && useOverlays.getState().menu?.opener === opener;
  useOverlays.setState({ menu: closes ? undefined : { items, at, align, opener } });
}

type MenuButtonProps = ComponentProps<typeof Button> & { items(): MenuItem[] };

/** With no children it is three dots, named "More". */
export const MenuButton = ({ items, children, ...props }: MenuButtonProps) => (
  <Button
    variant="quiet"
    aria-haspopup="menu"
    {...(!children && { className: 'icon', 'aria-label': 'More', title: 'More' })}
    {...props}
    onClick={(event) => openMenu(event, items())}
  >
    {children ?? <Ellipsis />}
  </Button>
);

export function MenuHost() {
  const menu = useOverlays((state) => state.menu);
  const chosen = useRef<MenuItem>(undefined);
  if (!menu) return null;
  const { left, top, width, height } = menu.at;

  /** Runs the item after the menu has closed, so that a field or a dialog that it opens keeps the focus. */
  function runChosenItem(event: Event): void {
    event.preventDefault();
    if (document.activeElement === document.body) menu?.opener.focus({ preventScroll: true });
    runHandler(chosen.current?.run);
    chosen.current = undefined;
  }

  return (
    // A modal menu would add a style element, which the content security policy forbids.
    <DropdownMenu.Root open modal={false} onOpenChange={() => useOverlays.setState({ menu: undefined })}>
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
          onCloseAutoFocus={runChosenItem}
          // A click on its own button toggles it. Closing it here too would make that click open it again.
          onInteractOutside={(event) =>
            (event.target as Element).closest('button') === menu.opener && event.preventDefault()
          }
        >
          {menu.items.map((item) => (
            <DropdownMenu.Item
              key={item.title}
              className={item.startsGroup ? 'menu-item apart' : 'menu-item'}
              {...(item.checked !== undefined && { role: 'menuitemradio', 'aria-checked': item.checked })}
              onSelect={() => {
                chosen.current = item;
              }}
            >
              <span className="clipped">{item.title}</span>
              {item.checked && <Check />}
              {item.command && <CommandKeys command={item.command} />}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function CommandMenuButton({ handlers }: { handlers: CommandHandlers }) {
  const toMenuItems = useCommandMenuItems();
  return <MenuButton items={() => toMenuItems(handlers)} />;
}
