import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { CommandLayer } from '../commands/bindings.ts';
import { useOverlays } from '../state/overlays.ts';

interface ModalProps {
  label: string;
  className?: string;
  /** For a modal that holds nothing to lose. */
  closesOnOutsideClick?: boolean;

  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The focus starts on its `data-autofocus` or first control, and is given back. */
export function Modal({ label, className = '', closesOnOutsideClick, onClose, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const layer = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    useOverlays.setState(({ layers }) => ({ layers: [...layers, layer] }));
    return () => {
      element?.close();
      useOverlays.setState(({ layers }) => ({ layers: layers.filter((other) => other !== layer) }));
    };
  }, [layer]);

  // `close` comes a frame after `cancel`, by when the next key may have been pressed.
  const closeOwn = ({ target }: { target: unknown }) => target === dialog.current && onClose();
  return (
    <dialog
      ref={dialog}
      className={`dialog ${className}`}
      aria-label={label}
      closedby={closesOnOutsideClick ? 'any' : undefined}
      onCancel={closeOwn}
      onClose={closeOwn}
    >
      <CommandLayer value={layer}>{children}</CommandLayer>
    </dialog>
  );
}
