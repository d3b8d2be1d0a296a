import { useState } from 'react';
import { links } from '../../shared/links.ts';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { toastWithUndo } from '../ui/toast.ts';

export function NewProject({ incubate, onClose }: { incubate: boolean; onClose(): void }) {
  const areas = useQuery('list_areas', {}).data?.areas ?? [];
  const [title, setTitle] = useState('');
  const [chosen, setChosen] = useState<string>();
  const area = chosen ?? areas[0]?.name ?? '';

  async function create(): Promise<void> {
    const folder = incubate ? 'incubator' : 'active';
    const { filename } = await change('create_project', { title, area, type: 'standard', folder });
    toastWithUndo('Project created');
    location.assign(links.project(filename));
  }

  return (
    <Dialog title="New project" verb="Create" ready={Boolean(title.trim() && area)} onSubmit={create} onClose={onClose}>
      <Field label="Title" hint="The outcome, such as “Renovate the kitchen”.">
        {(control) => <input {...control} value={title} onChange={({ target }) => setTitle(target.value)} />}
      </Field>
      <Field label="Area">
        {(control) => (
          <select {...control} value={area} onChange={({ target }) => setChosen(target.value)}>
            {areas.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </Field>
    </Dialog>
  );
}
