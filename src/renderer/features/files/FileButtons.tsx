import { FileText, Link } from 'lucide-react';
import { desktop } from '../../data/transport/connection.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { commandTitle } from '../commands/catalog.ts';
import { copyLink, openFile } from './files.ts';

/** Open file, which in a browser is Copy path. The screen's own file is `bindsKey`, so that `O` presses it. */
export const FileButton = ({ path, bindsKey, label }: { path: string; bindsKey?: boolean; label?: string }) => (
  <Button variant="quiet" command={bindsKey ? 'openFile' : undefined} onClick={() => runHandler(() => openFile(path))}>
    <FileText />
    {(desktop && label) || commandTitle('openFile')}
  </Button>
);

export const LinkButton = ({ link }: { link: string }) => (
  <Button variant="quiet" onClick={() => runHandler(() => copyLink(link))}>
    <Link />
    Copy link
  </Button>
);
