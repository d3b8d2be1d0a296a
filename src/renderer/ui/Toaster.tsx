import { CircleAlert } from 'lucide-react';
import { useEffect, useState } from 'react';
import { carryOut } from '../commands/bindings.ts';
import { keyHints } from '../commands/Keys.tsx';
import { undo } from '../vault/edit.ts';
import { Button } from './Button.tsx';
import { showToast, type Toast, useToast } from './toast.ts';
import './overlays.css';

const SHOWN_MS = 6000;

const taking = (offer: () => unknown) => () => {
  showToast(undefined);
  carryOut(offer);
};

export function Toaster() {
  const toast = useToast((state) => state.toast);
  // It stays for as long as it is pointed at.
  const [held, setHeld] = useState<Toast>();
  useEffect(() => {
    const timer = toast && toast !== held ? setTimeout(showToast, SHOWN_MS, undefined) : undefined;
    return () => clearTimeout(timer);
  }, [toast, held]);

  return (
    <div role="status" onPointerMove={() => setHeld(toast)} onPointerLeave={() => setHeld(undefined)}>
      {toast && (
        <div className="toast">
          {toast.failed && <CircleAlert className="tone-danger" />}
          <span>{toast.text}</span>
          {toast.offer && (
            <Button look="quiet" onClick={taking(toast.offer.take)}>
              {toast.offer.label}
            </Button>
          )}
          {toast.undoable && (
            <Button look="quiet" {...keyHints('undo')} onClick={taking(undo)}>
              Undo
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
