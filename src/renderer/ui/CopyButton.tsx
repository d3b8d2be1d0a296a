import { Copy } from 'lucide-react';
import { Button } from './Button.tsx';
import { showToast, toastFailure } from './toast.ts';

export function CopyButton({ label, text }: { label: string; text: string }) {
  const copy = () => navigator.clipboard.writeText(text).then(() => showToast({ text: 'Copied' }), toastFailure);
  return (
    <Button look="quiet" onClick={copy}>
      <Copy />
      {label}
    </Button>
  );
}
