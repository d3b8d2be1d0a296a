import { Copy, FileText, Link } from 'lucide-react';
import { carryOut } from '../commands/bindings.ts';
import { titleOf } from '../commands/Keys.tsx';
import { Button } from './Button.tsx';
import { copy, copyLink, openFile } from './files.ts';

export const CopyButton = ({ label, text }: { label: string; text: string }) => (
  <Button look="quiet" onClick={() => carryOut(() => copy(text))}>
    <Copy />
    {label}
  </Button>
);

/** Open file, which in a browser is Copy path. The screen's own file is `keyed`, so that `O` presses it. */
export const FileButton = ({ path, keyed }: { path: string; keyed?: boolean }) => (
  <Button look="quiet" command={keyed ? 'openFile' : undefined} onClick={() => carryOut(() => openFile(path))}>
    <FileText />
    {titleOf('openFile')}
  </Button>
);

export const LinkButton = ({ link }: { link: string }) => (
  <Button look="quiet" onClick={() => carryOut(() => copyLink(link))}>
    <Link />
    Copy link
  </Button>
);
