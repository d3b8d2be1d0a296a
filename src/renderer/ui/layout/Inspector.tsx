import { X } from 'lucide-react';
import type { KeyboardEvent, PointerEvent, ReactNode } from 'react';
import { IconButton } from '../controls/Button.tsx';
import { usePreferences } from '../state/preferences.ts';

const MIN_WIDTH = 280;
const MAX_WIDTH = 560;
const KEY_STEPS: Record<string, number> = { ArrowLeft: 16, ArrowRight: -16 };

const resize = (width: number) =>
  usePreferences.setState({ inspectorWidth: Math.round(Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, width))) });

function resizeByDrag({ currentTarget, pointerId, clientX }: PointerEvent): void {
  if (currentTarget.hasPointerCapture(pointerId)) resize(window.innerWidth - clientX);
}

/** The pane at the right of a screen. In a narrow window it lies over the content. */
export function Inspector({ onClose, children }: { onClose(): void; children: ReactNode }) {
  const width = usePreferences((preferences) => preferences.inspectorWidth);

  function resizeByKey(event: KeyboardEvent): void {
    const change = KEY_STEPS[event.key];
    if (change) resize(width + change);
  }

  return (
    <aside className="inspector" aria-label="Details" style={{ width }}>
      <div className="inspector-body" data-pane tabIndex={-1}>
        <IconButton icon={X} label="Close details" className="inspector-close" command="close" onClick={onClose} />
        {children}
      </div>
      <hr
        className="inspector-edge"
        tabIndex={0}
        aria-label="Width of the details"
        aria-orientation="vertical"
        aria-valuemin={MIN_WIDTH}
        aria-valuemax={MAX_WIDTH}
        aria-valuenow={width}
        onKeyDown={resizeByKey}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={resizeByDrag}
      />
    </aside>
  );
}
