import { useState } from 'react';
import { links } from '../../../shared/links.ts';
import type { WorkflowFile } from '../../../shared/operations/inspection.ts';
import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { Field } from '../../ui/controls/Field.tsx';
import { useDebounced } from '../../ui/hooks/use-debounced.ts';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { navigate } from '../../ui/state/location.ts';
import { AgentPrompt } from './AgentPrompt.tsx';
import { callsAgent, FolderField, InputFields, PermissionField, pickInputs, type WorkflowInputs } from './fields.tsx';
import { WorkflowField } from './WorkflowField.tsx';
import './hand-off.css';

interface RunSheetProps {
  /** Give either the workflow to run, or the finished run in whose worktree to continue. */
  file?: WorkflowFile;
  continues?: RunView;
  onClose(): void;
}

/** Starts a run that belongs to no action. */
export function RunSheet({ file, continues, onClose }: RunSheetProps) {
  const [name, setName] = useState(continues?.workflow);
  const [instructions, setInstructions] = useState('');
  const [folder, setFolder] = useState(file?.folder ?? '');
  const [inputs, setInputs] = useState<WorkflowInputs>({});
  const [permissions, setPermissions] = useState<PermissionLevel>();
  const cwd = continues?.checkout ?? (folder.trim() || file?.folder);
  const repository = useDebounced(cwd) ?? '';
  const defaultLevel = useOperation('get_permissions', { folder: repository }, { skip: !repository }).data?.permissions;
  const list = useOperation('list_workflows', { cwd }, { skip: !continues }).data;
  const workflow = file ?? list?.workflows.find((listed) => listed.name === name) ?? list?.workflows[0];

  async function start(): Promise<void> {
    if (!workflow) return;
    const { runId } = await mutate('run_workflow', {
      name: workflow.name,
      arguments: instructions,
      inputs: pickInputs(workflow, inputs),
      permissions,
      ...(continues ? { continue_run: continues.runId } : { cwd }),
    });
    navigate(links.run(runId));
  }

  return (
    <Dialog
      title={file ? `Run ${file.name}` : 'Follow up'}
      submitLabel="Run"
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
          defaultFolder={file?.folder}
          hint="In a git repository, an agent gets a branch of its own."
          onChange={setFolder}
        />
      )}
      <PermissionField level={permissions ?? defaultLevel} onChoose={setPermissions} />
    </Dialog>
  );
}
