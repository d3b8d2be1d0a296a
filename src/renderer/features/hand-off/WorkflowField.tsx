import { pluralize } from '../../../shared/format-text.ts';
import type { WorkflowList } from '../../../shared/operations/runs.ts';
import { Field } from '../../ui/controls/Field.tsx';
import { KindIcon } from '../run-status/KindIcon.tsx';

interface WorkflowFieldProps {
  list?: WorkflowList;
  chosen?: WorkflowList['workflows'][number];
  onChoose(name: string): void;
}

export const WorkflowField = ({ list, chosen, onChoose }: WorkflowFieldProps) => (
  <div className="field">
    <Field label="Workflow" hint={chosen?.description.split('\n')[0]}>
      {(control) => (
        <select
          {...control}
          data-autofocus
          value={chosen?.name ?? ''}
          onChange={({ target }) => onChoose(target.value)}
        >
          {list?.workflows.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </Field>
    <ol className="hand-off-steps" aria-label="Steps">
      {chosen?.steps.map(({ id, kind, asks }) => (
        <li key={id} className={asks ? 'hand-off-gate' : undefined}>
          <KindIcon kind={kind} />
          {asks ? `${id}: asks you` : id}
        </li>
      ))}
    </ol>
    {list && list.errors.length > 0 && (
      <details className="hand-off-details">
        <summary className="tone-danger">{pluralize(list.errors.length, 'workflow file')} cannot be used</summary>
        {list.errors.map(({ file, error }) => (
          <pre key={file}>{error.includes(file) ? error : `${file}: ${error}`}</pre>
        ))}
      </details>
    )}
  </div>
);
