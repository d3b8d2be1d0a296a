import { useState } from 'react';
import { links } from '../../shared/links.ts';
import type { WorkflowList } from '../../shared/operations/runs.ts';
import type { Action } from '../../shared/vault/action.ts';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Problem } from '../ui/Notice.tsx';
import { quoted } from '../ui/quoted.ts';
import { toastWithLink } from '../ui/toast.ts';
import { useLast } from '../ui/use-last.ts';
import { FolderField } from './FolderField.tsx';
import { closeSheet } from './open.ts';
import { WorkflowField } from './WorkflowField.tsx';
import './hand-off.css';

type Workflow = WorkflowList['workflows'][number];

/** The one last used in this project; else one that asks before it acts, and the user's own before a bundled one. */
function suggested(workflows: Workflow[], lastUsed: string | undefined): Workflow | undefined {
  const gated = workflows.filter(({ steps }) => steps.some(({ kind }) => kind === 'approval'));
  const own = gated.find(({ source }) => source !== 'bundled');
  return workflows.find(({ name }) => name === lastUsed) ?? own ?? gated[0] ?? workflows[0];
}

export function HandOffSheet({ action }: { action: Action }) {
  // Each is undefined until the person changes it.
  const [name, setName] = useState<string>();
  const [instructions, setInstructions] = useState<string>();
  const [folder, setFolder] = useState<string>();
  const [inputs, setInputs] = useState<Record<string, string>>({});
  const [tickOnSuccess, setTickOnSuccess] = useState(true);

  const cwd = folder?.trim() || undefined;
  const answer = useQuery('preview_hand_off', { id: action.id, cwd });
  const preview = useLast(answer.data);
  const earlier = useQuery('list_runs', { project: action.project ?? undefined, limit: 1 });
  const workflows = preview?.workflows ?? [];
  const workflow = workflows.find((one) => one.name === name) ?? suggested(workflows, earlier.data?.runs[0]?.workflow);
  // Until both have come afresh, the suggestion may still change.
  const settled = [answer, earlier].every(({ data, error, stale }) => (data || error) && !stale);

  async function handOff(): Promise<void> {
    if (!workflow) return;
    const given = workflow.inputs.flatMap(({ name }) => (inputs[name] ? [[name, inputs[name]]] : []));
    const { runId } = await change('delegate_action', {
      id: action.id,
      workflow: workflow.name,
      instructions: instructions?.trim() || undefined,
      cwd,
      inputs: Object.fromEntries(given),
      complete_on_success: tickOnSuccess,
    });
    toastWithLink(`Handed off to ${workflow.name}`, 'View run', links.run(runId));
  }

  const ready = settled && Boolean(workflow) && !answer.data?.folderProblem;
  return (
    <Dialog
      title={`Hand off ${quoted(action.text)}`}
      verb="Hand off"
      ready={ready}
      onSubmit={handOff}
      onClose={closeSheet}
    >
      <WorkflowField list={preview} chosen={workflow} onChoose={setName} />
      {workflow?.inputs.map(({ name, required, description, default: usual }) => (
        <Field key={name} label={required ? `${name} (required)` : name} hint={description}>
          {(control) => (
            <input
              {...control}
              required={required}
              placeholder={usual}
              value={inputs[name] ?? ''}
              onChange={({ target }) => setInputs({ ...inputs, [name]: target.value })}
            />
          )}
        </Field>
      ))}
      <Field label="Instructions">
        {(control) => (
          <textarea
            {...control}
            value={instructions ?? preview?.instructions ?? ''}
            onChange={({ target }) => setInstructions(target.value)}
          />
        )}
      </Field>
      <FolderField typed={folder} preview={preview} onType={setFolder} />
      {preview?.projectNotes && (
        <details className="hand-off-details">
          <summary>Project notes that the workflow can use</summary>
          <pre>{preview.projectNotes.trim()}</pre>
        </details>
      )}
      <label className="choice">
        <input type="checkbox" checked={tickOnSuccess} onChange={({ target }) => setTickOnSuccess(target.checked)} />
        Tick the action when this succeeds
      </label>
      {answer.error && <Problem message={answer.error.message} />}
    </Dialog>
  );
}
