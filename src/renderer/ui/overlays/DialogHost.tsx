import { Fragment, type ReactNode } from 'react';
import { useOverlays } from '../state/overlays.ts';

type DialogSlot = 'dialog' | 'prompt';

export const closeDialog = (slot: DialogSlot): void => useOverlays.setState({ [slot]: undefined });

/** Opens a dialog from outside a component, in place of the one in its slot. `close` closes only this one. */
export function openDialog(render: (close: () => void) => ReactNode, slot: DialogSlot = 'dialog'): void {
  function close(): void {
    if (useOverlays.getState()[slot] === element) closeDialog(slot);
  }
  const element = <Fragment key={crypto.randomUUID()}>{render(close)}</Fragment>;
  useOverlays.setState({ [slot]: element });
}

export const DialogHost = ({ slot }: { slot: DialogSlot }) => useOverlays((overlays) => overlays[slot]);
