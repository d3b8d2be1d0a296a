import { CircleAlert } from 'lucide-react';
import { useEffect } from 'react';
import { Button } from './Button.tsx';
import { showToast, type Toast, useToast } from './toast.ts';
import './overlays.css';

const SHOWN_MS = 6000;

function take({ offer }: Toast): void {
  showToast(undefined);
  offer?.take();
}

export function Toaster() {
  const toast = useToast((state) => state.toast);
  useEffect(() => {
    const timer = toast && setTimeout(showToast, SHOWN_MS, undefined);
    return () => clearTimeout(timer);
  }, [toast]);

  return (
    <div role="status">
      {toast && (
        <div className="toast">
          {toast.failed && <CircleAlert className="tone-danger" />}
          <span>{toast.text}</span>
          {toast.offer && (
            <Button look="quiet" onClick={() => take(toast)}>
              {toast.offer.label}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
