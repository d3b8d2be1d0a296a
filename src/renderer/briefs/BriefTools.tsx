import { useState } from 'react';
import { TarmacError } from '../../shared/errors.ts';
import { links } from '../../shared/links.ts';
import type { BriefRequest } from '../../shared/operations/briefs.ts';
import { change } from '../api/client.ts';
import { carryOut, useCommands } from '../commands/bindings.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { copy, copyLink, openFile } from '../ui/files.ts';
import { go } from '../ui/location.ts';
import { commandItems, MenuButton } from '../ui/Menu.tsx';
import { showToast } from '../ui/toast.ts';
import { askProject } from '../vault/questions.ts';

async function newProjectBrief(): Promise<void> {
  const project = await askProject('Project brief', false);
  if (project) go(links.briefNow('project', project));
}

export const NewBrief = () => (
  <MenuButton
    look={undefined}
    items={() => [
      { title: 'Daily brief', run: () => go(links.briefNow('daily')) },
      { title: 'Weekly brief', run: () => go(links.briefNow('weekly')) },
      { title: 'Project brief…', run: newProjectBrief },
    ]}
  >
    New brief
  </MenuButton>
);

interface BriefToolsProps {
  markdown: string;
  /** Of one that is saved. */
  path?: string;
  /** How to write it again. A past day's brief cannot be. */
  request?: BriefRequest;
}

export function BriefTools({ markdown, path, request }: BriefToolsProps) {
  const [edited, setEdited] = useState(false);
  const handlers = { openFile: path !== undefined && (() => openFile(path)), copyLink: () => copyLink(location.hash) };
  useCommands(handlers);

  async function save(overwrite: boolean): Promise<void> {
    if (!request) return;
    try {
      const saved = await change('save_brief', { ...request, overwrite });
      showToast({ text: path ? 'The brief is up to date' : 'Saved in the vault' });
      location.replace(links.brief(saved.path));
    } catch (error) {
      if (!(error instanceof TarmacError && error.code === 'conflict') || overwrite) throw error;
      setEdited(true);
    }
  }
  const items = () => [
    { title: 'Copy Markdown', run: () => copy(markdown) },
    { title: 'Print', run: () => window.print() },
    ...commandItems(handlers),
  ];
  return (
    <>
      <MenuButton items={items} />
      {request && (
        <Button look={path ? 'quiet' : 'primary'} onClick={() => carryOut(() => save(false))}>
          {path ? 'Regenerate' : 'Save to vault'}
        </Button>
      )}
      {edited && (
        <Dialog
          grave
          title="Replace your edits?"
          verb="Replace"
          onSubmit={() => save(true)}
          onClose={() => setEdited(false)}
        >
          <p>The saved brief was edited by hand. Writing it again loses those edits.</p>
        </Dialog>
      )}
    </>
  );
}
