import { useState } from 'react';
import { links } from '../../shared/links.ts';
import type { WorkflowFile } from '../../shared/operations/inspection.ts';
import type { PermissionLevel } from '../../shared/run/agent-use.ts';
import type { RunView } from '../../shared/run/view.ts';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { go } from '../ui/location.ts';
import { useSettled } from '../ui/use-settled.ts';
import { AgentPrompt } from './AgentPrompt.tsx';
import { callsAgent, FolderField, givenTo, InputFields, type Inputs, PermissionField } from './fields.tsx';
import { WorkflowField } from './WorkflowField.tsx';
import './hand-off.css';

interface RunSheetProps {
  /** The workflow to run; or else the finished run, in whose worktree to go on. */
  file?: WorkflowFile;
  continues?: RunView;
  onClose(): void;
}

/** Starts a run that belongs to no action. */
export function RunSheet({ file, continues, onClose }: RunSheetProps) {
  const [name, setName] = useState(continues?.workflow);
  const [instructions, setInstructions] = useState('');
  const [folder, setFolder] = useState(file?.folder ?? '');
  const [inputs, setInputs] = useState<Inputs>({});
  const [permissions, setPermissions] = useState<PermissionLevel>();
  const cwd = continues?.checkout ?? (folder.trim() || file?.folder);
  const repository = useSettled(cwd) ?? '';
  const usualLevel = useQuery('get_permissions', { folder: repository }, { on: [], skip: !repository }).data
    ?.permissions;
  const list = useQuery('list_workflows', { cwd }, { on: [], skip: !continues }).data;
  const workflow = file ?? list?.workflows.find((one) => one.name === name) ?? list?.workflows[0];

  async function start(): Promise<void> {
    if (!workflow) return;
    const { runId } = await change('run_workflow', {
      name: workflow.name,
      arguments: instructions,
      inputs: givenTo(workflow, inputs),
      permissions,
      ...(continues ? { continue_run: continues.runId } : { cwd }),
    });
    go(links.run(runId));
  }

  return (
    <Dialog
      title={file ? `Run ${file.name}` : 'Follow up'}
      verb="Run"
      ready={Boolean(workflow)}
      onSubmit={start}
      onClose={onClose}
    >
      {callsAgent(workflow) && <AgentPrompt />}
      <Field
        label="Instructions"
        hint={continues && `The new run goes on from this one’s work, on ${continues.branch}.`}
      >
        {(control) => (
          <textarea
            {...control}
            data-autofocus
            required={Boolean(continues)}
            placeholder={continues && 'What is left to do?'}
            value={instructions}
            onChange={({ target }) => setInstructions(target.value)}
          />
        )}
      </Field>
      {continues && <WorkflowField list={list} chosen={workflow} onChoose={setName} />}
      <InputFields workflow={workflow} inputs={inputs} onChange={setInputs} />
      {!continues && (
        <FolderField
          value={folder}
          usual={file?.folder}
          hint="In a git repository, an agent gets a branch of its own."
          onChange={setFolder}
        />
      )}
      <PermissionField level={permissions ?? usualLevel} onChoose={setPermissions} />
    </Dialog>
  );
}
