// What both sheets that start a run ask.

import type { WorkflowList } from '../../shared/operations/runs.ts';
import type { PermissionLevel } from '../../shared/run/agent-use.ts';
import { Field } from '../ui/Field.tsx';
import { LEVEL_MEANINGS, LEVEL_NAMES } from './levels.ts';

export type Workflow = WorkflowList['workflows'][number];
export type Inputs = Record<string, string>;

export const callsAgent = (workflow?: Workflow): boolean =>
  Boolean(workflow?.steps.some(({ kind }) => ['prompt', 'command', 'loop'].includes(kind)));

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

export const Tick = ({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) => (
  <label className="choice">
    <input type="checkbox" checked={on} onChange={({ target }) => onChange(target.checked)} />
    {label}
  </label>
);
