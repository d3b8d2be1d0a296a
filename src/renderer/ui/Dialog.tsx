import type { ReactNode } from 'react';
import { Button } from './Button.tsx';
import { Modal } from './Modal.tsx';
import { Problem } from './Notice.tsx';
import { useAttempt } from './use-attempt.ts';

interface DialogProps {
  title: string;
  /** The button that submits. */
  verb: string;
  /** For what cannot be undone. The keyboard then starts on the way out, and no shortcut submits. */
  grave?: boolean;
  ready?: boolean;
  className?: string;
  /** The dialog closes when this resolves, and shows the failure if it throws. */
  onSubmit(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** A form in a modal. */
export function Dialog({ title, verb, grave, ready = true, className, onSubmit, onClose, children }: DialogProps) {
  const { attempt, busy, error } = useAttempt();
  return (
    <Modal label={title} className={className ?? (grave ? 'narrow' : '')} onClose={onClose}>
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
          <Button onClick={onClose}>{grave ? 'Go back' : 'Cancel'}</Button>
          <Button
            type="submit"
            look={grave ? 'danger' : 'primary'}
            disabled={!ready}
            aria-busy={busy}
            command={grave ? undefined : 'submit'}
          >
            {verb}
          </Button>
        </footer>
      </form>
    </Modal>
  );
}
