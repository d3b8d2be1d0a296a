// What both sheets that start a run ask.

import type { WorkflowList } from '../../shared/operations/runs.ts';
import type { PermissionLevel } from '../../shared/run/agent-use.ts';
import { isAgentKind } from '../runs/progress.ts';
import { Field } from '../ui/Field.tsx';
import { FolderInput, type FolderInputProps } from '../ui/FolderInput.tsx';
import { LEVEL_MEANINGS, LEVEL_NAMES } from './levels.ts';

export type Workflow = WorkflowList['workflows'][number];
export type Inputs = Record<string, string>;

export const callsAgent = (workflow?: Workflow): boolean =>
  Boolean(workflow?.steps.some(({ kind }) => isAgentKind(kind)));

/** What was typed for this workflow's own inputs. A blank one is left to its default. */
export const givenTo = (workflow: Workflow, inputs: Inputs): Inputs =>
  Object.fromEntries(workflow.inputs.flatMap(({ name }) => (inputs[name] ? [[name, inputs[name]]] : [])));

interface InputFieldsProps {
  workflow?: Workflow;
  inputs: Inputs;
  onChange(inputs: Inputs): void;
}

export const InputFields = ({ workflow, inputs, onChange }: InputFieldsProps) =>
  workflow?.inputs.map(({ name, required, description, default: usual }) => (
    <Field key={name} label={required ? `${name} (required)` : name} hint={description}>
      {(control) => (
        <input
          {...control}
          required={required}
          placeholder={usual}
          value={inputs[name] ?? ''}
          onChange={({ target }) => onChange({ ...inputs, [name]: target.value })}
        />
      )}
    </Field>
  ));

interface PermissionFieldProps {
  /** Undefined means the folder's own level. */
  level?: PermissionLevel;
  onChoose(level: PermissionLevel): void;
}

export const PermissionField = ({ level = 'edit', onChoose }: PermissionFieldProps) => (
  <Field label="Permissions" hint={LEVEL_MEANINGS[level]}>
    {(control) => (
      <select {...control} value={level} onChange={({ target }) => onChoose(target.value as PermissionLevel)}>
        {Object.entries(LEVEL_NAMES).map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    )}
  </Field>
);

type FolderFieldProps = Pick<FolderInputProps, 'value' | 'hint' | 'onChange'> & {
  /** What an empty field means. */
  usual?: string | null;
};

export const FolderField = ({ usual, ...props }: FolderFieldProps) => (
  <FolderInput label="Working folder" placeholder={usual ?? 'A new empty folder'} {...props} />
);
