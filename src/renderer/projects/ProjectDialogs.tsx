import { useState } from 'react';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { go } from '../ui/location.ts';
import { quoted } from '../ui/quoted.ts';
import { edit } from '../vault/edit.ts';
import { type ActionItem, about, type Intent } from '../vault/items.ts';
import { actionsOf } from '../vault/lookups.ts';
import { useVault, vaultNow } from '../vault/mirror.ts';
import { type Closing, MOVES, moveNow, useProjectDialog } from './edits.ts';

const close = () => useProjectDialog.setState({}, true);

function NewProject({ folder }: { folder: 'active' | 'incubator' }) {
  const { areas } = useVault();
  const [title, setTitle] = useState('');
  const [area, setArea] = useState(areas[0]?.name ?? '');

  async function create(): Promise<void> {
    const filename = await edit(`Created ${quoted(title)}`, [
      { do: 'create_project', title, area, type: 'standard', folder },
    ]);
    if (filename) go(links.project(filename, 'next'));
  }

  return (
    <Dialog title="New project" verb="Create" ready={Boolean(title.trim() && area)} onSubmit={create} onClose={close}>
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

const FATES = { complete: 'Mark done', detach: 'Keep, with no project', delete: 'Delete' };
type Fate = keyof typeof FATES;

const stepFor = (action: ActionItem, fate: Fate): Intent =>
  fate === 'detach' ? { do: 'update', ...about(action), project: null } : { do: fate, ...about(action) };

function ResolveActions({ project, folder, settle }: Closing) {
  // Those that were shown are those that are resolved. One that is added meanwhile makes the move fail.
  const [actions] = useState(() => actionsOf(vaultNow(), project.filename).filter(({ leaving }) => !leaving));
  const [fates, setFates] = useState<Record<string, Fate>>({});
  const fateOf = ({ key, run }: ActionItem) => fates[key] ?? (folder === 'completed' && !run ? 'complete' : 'detach');
  const { verb } = MOVES[folder];
  const resolve = () =>
    moveNow(
      project,
      folder,
      actions.map((action) => stepFor(action, fateOf(action))),
    ).then(() => settle(true));

  function onClose(): void {
    settle(false);
    close();
  }

  return (
    <Dialog title={`${verb} ${quoted(project.title)}?`} verb={`${verb} project`} onSubmit={resolve} onClose={onClose}>
      <p className="tone-muted">It has {pluralize(actions.length, 'open action')}. Choose what becomes of each.</p>
      <ul className="fates">
        {actions.map((action) => (
          <li key={action.key}>
            <label>
              <span>{action.text}</span>
              <select
                className="input"
                value={fateOf(action)}
                onChange={({ target }) => setFates({ ...fates, [action.key]: target.value as Fate })}
              >
                {Object.entries(FATES).map(([fate, words]) => (
                  <option key={fate} value={fate} disabled={fate === 'delete' && Boolean(action.run)}>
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

export function ProjectDialogs() {
  const { creating, closing } = useProjectDialog();
  return creating ? <NewProject folder={creating} /> : closing && <ResolveActions {...closing} />;
}
