import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { Button } from './Button.tsx';
import { Problem } from './Notice.tsx';
import { useAttempt } from './use-attempt.ts';
import './overlays.css';

interface DialogProps {
  title: string;
  /** The button that submits. */
  verb: string;
  /** For what cannot be undone. The keyboard then starts on the way out, and no shortcut submits. */
  grave?: boolean;
  ready?: boolean;
  /** The dialog closes when this resolves, and shows the failure if it throws. */
  onSubmit(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps the focus, and gives it back. */
export function Dialog({ title, verb, grave, ready = true, onSubmit, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const { attempt, busy, error } = useAttempt();
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  return (
    <dialog ref={dialog} className={grave ? 'dialog narrow' : 'dialog'} aria-labelledby={titleId} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => onSubmit().then(close));
        }}
      >
        <h2 id={titleId}>{title}</h2>
        <div className="dialog-body">{children}</div>
        {error && <Problem message={error} />}
        <footer>
          <Button onClick={close}>{grave ? 'Go back' : 'Cancel'}</Button>
          <Button
            type="submit"
            look={grave ? 'danger' : 'primary'}
            disabled={!ready}
            aria-busy={busy}
            aria-keyshortcuts={grave ? undefined : 'Control+Enter Meta+Enter'}
          >
            {verb}
          </Button>
        </footer>
      </form>
    </dialog>
  );
}
