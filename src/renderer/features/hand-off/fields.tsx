// The fields that HandOffSheet and RunSheet share.

import type { WorkflowList } from '../../../shared/operations/runs.ts';
import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import { Field } from '../../ui/controls/Field.tsx';
import { FolderInput, type FolderInputProps } from '../files/FolderInput.tsx';
import { isAgentKind } from '../run-status/progress.ts';
import { LEVEL_MEANINGS, LEVEL_NAMES } from './levels.ts';

export type ListedWorkflow = WorkflowList['workflows'][number];
export type WorkflowInputs = Record<string, string>;

export const callsAgent = (workflow?: ListedWorkflow): boolean =>
  Boolean(workflow?.steps.some(({ kind }) => isAgentKind(kind)));

/** What was typed for this workflow's own inputs. A blank one is left to its default. */
export const pickInputs = (workflow: ListedWorkflow, inputs: WorkflowInputs): WorkflowInputs =>
  Object.fromEntries(workflow.inputs.flatMap(({ name }) => (inputs[name] ? [[name, inputs[name]]] : [])));

interface InputFieldsProps {
  workflow?: ListedWorkflow;
  inputs: WorkflowInputs;
  onChange(inputs: WorkflowInputs): void;
}

export const InputFields = ({ workflow, inputs, onChange }: InputFieldsProps) =>
  workflow?.inputs.map(({ name, required, description, default: defaultValue }) => (
    <Field key={name} label={required ? `${name} (required)` : name} hint={description}>
      {(control) => (
        <input
          {...control}
          required={required}
          placeholder={defaultValue}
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
  /** The folder that is used if the field is empty. */
  defaultFolder?: string | null;
};

export const FolderField = ({ defaultFolder, ...props }: FolderFieldProps) => (
  <FolderInput label="Working folder" placeholder={defaultFolder ?? 'A new empty folder'} {...props} />
);
