import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Layer, useLayers } from '../commands/bindings.ts';
import './overlays.css';

interface ModalProps {
  label: string;
  className?: string;
  /** A click outside closes it too. For one that holds nothing to lose. */
  light?: boolean;

  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The focus starts on its `data-autofocus` or first control, and is given back. */
export function Modal({ label, className = '', light, onClose, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const layer = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    useLayers.setState(({ open }) => ({ open: [...open, layer] }));
    return () => {
      element?.close();
      useLayers.setState(({ open }) => ({ open: open.filter((other) => other !== layer) }));
    };
  }, [layer]);

  // `close` comes a frame after `cancel`, by when the next key may have been pressed.
  const closeOwn = ({ target }: { target: unknown }) => target === dialog.current && onClose();
  return (
    <dialog
      ref={dialog}
      className={`dialog ${className}`}
      aria-label={label}
      closedby={light ? 'any' : undefined}
      onCancel={closeOwn}
      onClose={closeOwn}
    >
      <Layer value={layer}>{children}</Layer>
    </dialog>
  );
}
