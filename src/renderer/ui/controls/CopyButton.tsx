import { Copy } from 'lucide-react';
import { runHandler } from '../commands/bindings.ts';
import { copyText } from '../state/clipboard.ts';
import { Button } from './Button.tsx';

export const CopyButton = ({ label, text }: { label: string; text: string }) => (
  <Button variant="quiet" onClick={() => runHandler(() => copyText(text))}>
    <Copy />
    {label}
  </Button>
);
