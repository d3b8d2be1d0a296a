import { useState } from 'react';
import { pluralize } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import type { ProjectFolder } from '../../../shared/vault/project.ts';
import { type ActionItem, type EditStep, type ProjectItem, targetRow } from '../../data/vault/items.ts';
import { getBlockingActions } from '../../data/vault/lookups.ts';
import { getVault, useVault } from '../../data/vault/use-vault.ts';
import { Field } from '../../ui/controls/Field.tsx';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { openDialog } from '../../ui/overlays/DialogHost.tsx';
import { navigate } from '../../ui/state/location.ts';
import { quote } from '../../ui/text/quote.ts';
import { editVault } from '../vault/edit.ts';
import { MOVE_LABELS, writeProjectMove } from './edits.ts';

function NewProjectDialog({ folder, onClose }: { folder: 'active' | 'incubator'; onClose(): void }) {
  const { areas } = useVault();
  const [title, setTitle] = useState('');
  const [area, setArea] = useState(areas[0]?.name ?? '');

  async function create(): Promise<void> {
    const filename = await editVault(`Created ${quote(title)}`, [
      { do: 'create_project', title, area, type: 'standard', folder },
    ]);
    if (filename) navigate(links.project(filename, 'next'));
  }

  return (
    <Dialog
      title="New project"
      submitLabel="Create"
      ready={Boolean(title.trim() && area)}
      onSubmit={create}
      onClose={onClose}
    >
      <Field label="Title" hint="The outcome, such as “Renovate the kitchen”.">
        {(control) => <input {...control} value={title} onChange={({ target }) => setTitle(target.value)} />}
      </Field>
      <Field label="Area">
        {(control) => (
          <select {...control} value={area} onChange={({ target }) => setArea(target.value)}>
            {areas.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </Field>
    </Dialog>
  );
}

const RESOLUTIONS = { complete: 'Mark done', detach: 'Keep, with no project', delete: 'Delete' };
type Resolution = keyof typeof RESOLUTIONS;

const toStep = (action: ActionItem, resolution: Resolution, { filename }: ProjectItem): EditStep =>
  resolution === 'detach'
    ? { do: 'update', ...targetRow(action), leave_project: filename }
    : { do: resolution, ...targetRow(action) };

interface ResolveActionsProps {
  project: ProjectItem;
  folder: ProjectFolder;
  onMoved(): void;
  onClose(): void;
}

function ResolveActionsDialog({ project, folder, onMoved, onClose }: ResolveActionsProps) {
  // Resolve only the actions that the dialog showed. If one is added meanwhile, the move fails.
  const [actions] = useState(() => getBlockingActions(getVault(), project));
  const [resolutions, setResolutions] = useState<Record<string, Resolution>>({});
  // The successor of a repeating action would hold the project back in its turn.
  const getResolution = ({ key, run, rec }: ActionItem) =>
    resolutions[key] ?? (folder === 'completed' && !run && !rec ? 'complete' : 'detach');
  const { verb } = MOVE_LABELS[folder];
  const resolve = () =>
    writeProjectMove(
      project,
      folder,
      actions.map((action) => toStep(action, getResolution(action), project)),
    ).then(onMoved);

  return (
    <Dialog
      title={`${verb} ${quote(project.title)}?`}
      submitLabel={`${verb} project`}
      onSubmit={resolve}
      onClose={onClose}
    >
      <p className="tone-muted">It has {pluralize(actions.length, 'open action')}. Choose what becomes of each.</p>
      <ul className="project-item-resolutions">
        {actions.map((action) => (
          <li key={action.key}>
            <label>
              <span>{action.text}</span>
              <select
                className="input"
                value={getResolution(action)}
                onChange={({ target }) => setResolutions({ ...resolutions, [action.key]: target.value as Resolution })}
              >
                {Object.entries(RESOLUTIONS).map(([resolution, words]) => (
                  <option key={resolution} value={resolution} disabled={resolution === 'delete' && Boolean(action.run)}>
                    {words}
                  </option>
                ))}
              </select>
            </label>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export const openNewProject = (folder: 'active' | 'incubator') =>
  openDialog((close) => <NewProjectDialog folder={folder} onClose={close} />);

/** Asks what becomes of the project's open actions, and moves it. Resolves to whether it was moved. */
export const askToResolveActions = (project: ProjectItem, folder: ProjectFolder): Promise<boolean> =>
  new Promise((resolve) => {
    openDialog((close) => (
      <ResolveActionsDialog
        project={project}
        folder={folder}
        onMoved={() => resolve(true)}
        onClose={() => {
          resolve(false);
          close();
        }}
      />
    ));
  });
