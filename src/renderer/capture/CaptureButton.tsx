import { Plus } from 'lucide-react';
import { keyHints } from '../commands/Keys.tsx';
import { Button } from '../ui/Button.tsx';
import { openCapture } from './draft.ts';

/** A list's primary button. With a `context`, what is captured starts out bound for that list. */
export const CaptureButton = ({ context, label = 'Capture' }: { context?: string; label?: string }) => (
  <Button look="primary" {...(!context && keyHints('capture'))} onClick={() => openCapture(context)}>
    <Plus />
    {label}
  </Button>
);
