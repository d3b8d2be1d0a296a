import { Copy, FileText, Link } from 'lucide-react';
import { desktop } from '../api/connection.ts';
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
export const FileButton = ({ path, keyed, label }: { path: string; keyed?: boolean; label?: string }) => (
  <Button look="quiet" command={keyed ? 'openFile' : undefined} onClick={() => carryOut(() => openFile(path))}>
    <FileText />
    {(desktop && label) || titleOf('openFile')}
  </Button>
);

export const LinkButton = ({ link }: { link: string }) => (
  <Button look="quiet" onClick={() => carryOut(() => copyLink(link))}>
    <Link />
    Copy link
  </Button>
);
