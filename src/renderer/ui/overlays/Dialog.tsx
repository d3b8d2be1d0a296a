import type { ReactNode } from 'react';
import { Button } from '../controls/Button.tsx';
import { Problem } from '../feedback/Notice.tsx';
import { useAttempt } from '../hooks/use-attempt.ts';
import { Modal } from './Modal.tsx';

interface DialogProps {
  title: string;
  submitLabel: string;
  /** For what cannot be undone. The focus then starts on Go back, and no shortcut submits. */
  destructive?: boolean;
  ready?: boolean;
  className?: string;
  /** The dialog closes when this resolves, and shows the failure if it throws. */
  onSubmit(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A form in a modal. */
export function Dialog({
  title,
  submitLabel,
  destructive,
  ready = true,
  className,
  onSubmit,
  onClose,
  children,
}: DialogProps) {
  const { attempt, busy, error } = useAttempt();
  return (
    <Modal label={title} className={className ?? (destructive ? 'narrow' : '')} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          attempt(() => onSubmit().then(onClose));
        }}
      >
        <h2>{title}</h2>
        <div className="dialog-body">{children}</div>
        {error && <Problem message={error} />}
        <footer>
          <Button onClick={onClose}>{destructive ? 'Go back' : 'Cancel'}</Button>
          <Button
            type="submit"
            variant={destructive ? 'danger' : 'primary'}
            disabled={!ready}
            aria-busy={busy}
            command={destructive ? undefined : 'submit'}
          >
            {submitLabel}
          </Button>
        </footer>
      </form>
    </Modal>
  );
}
