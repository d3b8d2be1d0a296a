import { useState } from 'react';
import { TarmacError } from '../../../shared/errors.ts';
import { links } from '../../../shared/links.ts';
import type { BriefRequest } from '../../../shared/operations/briefs.ts';
import { mutate } from '../../data/sync.ts';
import { runHandler, useCommands } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { MenuButton, useCommandMenuItems } from '../../ui/overlays/Menu.tsx';
import { copyText } from '../../ui/state/clipboard.ts';
import { navigate } from '../../ui/state/location.ts';
import { showToast } from '../../ui/state/toast.ts';
import { copyLink, openFile } from '../files/files.ts';
import { askProject } from '../vault/prompts.ts';

async function newProjectBrief(): Promise<void> {
  const project = await askProject('Project brief', false);
  if (project) navigate(links.briefNow('project', project));
}

export const NewBriefButton = () => (
  <MenuButton
    variant={undefined}
    items={() => [
      { title: 'Daily brief', run: () => navigate(links.briefNow('daily')) },
      { title: 'Weekly brief', run: () => navigate(links.briefNow('weekly')) },
      { title: 'Project brief…', run: newProjectBrief },
    ]}
  >
    New brief
  </MenuButton>
);

interface BriefToolsProps {
  markdown: string;
  /** Set if the brief is saved in the vault. */
  path?: string;
  /** The request that regenerates it. A past day's brief has none. */
  request?: BriefRequest;
}

export function BriefTools({ markdown, path, request }: BriefToolsProps) {
  const [edited, setEdited] = useState(false);
  const handlers = { openFile: path !== undefined && (() => openFile(path)), copyLink: () => copyLink(location.hash) };
  useCommands(handlers);
  const toMenuItems = useCommandMenuItems();

  async function save(overwrite: boolean): Promise<void> {
    if (!request) return;
    try {
      const saved = await mutate('save_brief', { ...request, overwrite });
      showToast({ text: path ? 'The brief is up to date' : 'Saved in the vault' });
      location.replace(links.brief(saved.path));
    } catch (error) {
      if (!(error instanceof TarmacError && error.code === 'conflict') || overwrite) throw error;
      setEdited(true);
    }
  }
  const items = () => [
    { title: 'Copy Markdown', run: () => copyText(markdown) },
    { title: 'Print', run: () => window.print() },
    ...toMenuItems(handlers),
  ];
  return (
    <>
      <MenuButton items={items} />
      {request && (
        <Button variant={path ? 'quiet' : 'primary'} onClick={() => runHandler(() => save(false))}>
          {path ? 'Regenerate' : 'Save to vault'}
        </Button>
      )}
      {edited && (
        <Dialog
          destructive
          title="Replace your edits?"
          submitLabel="Replace"
          onSubmit={() => save(true)}
          onClose={() => setEdited(false)}
        >
          <p>The saved brief was edited by hand. Writing it again loses those edits.</p>
        </Dialog>
      )}
    </>
  );
}
