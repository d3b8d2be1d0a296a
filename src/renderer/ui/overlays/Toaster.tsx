import { CircleAlert } from 'lucide-react';
import { useEffect, useState } from 'react';
import { runHandler } from '../commands/bindings.ts';
import { Button } from '../controls/Button.tsx';
import { type Toast, useOverlays } from '../state/overlays.ts';
import { showToast } from '../state/toast.ts';

const SHOWN_MS = 6000;

const dismissAndRun = (run: () => unknown) => () => {
  showToast(undefined);
  runHandler(run);
};

export function Toaster() {
  const toast = useOverlays((state) => state.toast);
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
          {toast.action && (
            <Button variant="quiet" onClick={dismissAndRun(toast.action.run)}>
              {toast.action.label}
            </Button>
          )}
          {toast.undo && (
            <Button variant="quiet" keyHint="undo" onClick={dismissAndRun(toast.undo)}>
              Undo
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
