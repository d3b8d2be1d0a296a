import { Plus } from 'lucide-react';
import { Button } from '../../ui/controls/Button.tsx';
import { openCapture } from './draft.ts';

/** A list's primary button. With a `context`, the capture starts with that list chosen. */
export const CaptureButton = ({ context, label = 'Capture' }: { context?: string; label?: string }) => (
  <Button variant="primary" keyHint={context ? undefined : 'capture'} onClick={() => openCapture(context)}>
    <Plus />
    {label}
  </Button>
);
