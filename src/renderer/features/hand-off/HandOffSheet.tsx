import { useState } from 'react';
import { links } from '../../../shared/links.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { PermissionLevel } from '../../../shared/run/agent-use.ts';
import type { Action } from '../../../shared/vault/action.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { Checkbox, Field } from '../../ui/controls/Field.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { useDebounced } from '../../ui/hooks/use-debounced.ts';
import { useLastDefined } from '../../ui/hooks/use-last-defined.ts';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { useSessionState } from '../../ui/state/session.ts';
import { toastWithLink } from '../../ui/state/toast.ts';
import { quote } from '../../ui/text/quote.ts';
import { AgentPrompt } from './AgentPrompt.tsx';
import {
  callsAgent,
  FolderField,
  InputFields,
  type ListedWorkflow,
  PermissionField,
  pickInputs,
  type WorkflowInputs,
} from './fields.tsx';
import { fromRepositoryForm, RepositoryFields, type RepositoryForm, toRepositoryForm } from './RepositoryFields.tsx';
import { TrustPrompt } from './TrustPrompt.tsx';
import { WorkflowField } from './WorkflowField.tsx';
import './hand-off.css';

type HandOffPreview = OutputOf<'preview_hand_off'>;

/** Prefers the one last used in this project, then a user's own that has an approval, then the built-in that fits. */
function suggestWorkflow({ workflows, lastWorkflow, cwd }: HandOffPreview): ListedWorkflow | undefined {
  const findByName = (wanted?: string) => workflows.find(({ name }) => name === wanted);
  const userWorkflow = workflows.find(({ source, steps }) => source !== 'bundled' && steps.some(({ asks }) => asks));
  return findByName(lastWorkflow) ?? userWorkflow ?? findByName(cwd ? 'implement' : 'research') ?? workflows[0];
}

function describeFolderAccess({ cwd, folderProblem }: HandOffPreview, start: HandOffPreview['start']) {
  if (folderProblem) return <span className="tone-danger">{folderProblem}</span>;
  if (!cwd) return 'No folder is set, so the run starts with none of your files.';
  if (!start) return undefined;
  if (start.worktree) return 'The run works on a branch of its own, in a copy. Your files change only when you merge.';
  return start.readsOnly
    ? 'This workflow is meant only to read the files here.'
    : 'The run works here, and may change these files.';
}

export function HandOffSheet({ action, onClose }: { action: Action; onClose(): void }) {
  // Each is undefined until the person changes it.
  const [name, setName] = useState<string>();
  const [instructions, setInstructions] = useSessionState<string | undefined>(`instructions ${action.id}`, undefined);
  const [folder, setFolder] = useState<string>();
  const [permissions, setPermissions] = useState<PermissionLevel>();
  const [inPlace, setInPlace] = useState(false);
  const [edited, setEdited] = useState<{ folder: string; typed: RepositoryForm }>();
  const [inputs, setInputs] = useState<WorkflowInputs>({});
  const [remember, setRemember] = useState<boolean>();
  const [onWorker, setOnWorker] = useState(false);
  const [tickOnSuccess, setTickOnSuccess] = useState(true);

  const { id, project } = action;
  const typed = folder?.trim() || undefined;
  const cwd = useDebounced(typed);
  const defaults = useOperation('preview_hand_off', { id }).data;
  const target = { id, cwd, on_worker: onWorker || undefined };
  const folderPreview = useOperation('preview_hand_off', target);
  const preview = useLastDefined(folderPreview.data);
  const workflow = preview && (preview.workflows.find((listed) => listed.name === name) ?? suggestWorkflow(preview));
  const options = { ...target, workflow: workflow?.name ?? '', worktree: inPlace ? false : undefined };
  // Placeholders, so that typing an input does not refetch the preview. The form requires the real values.
  const placeholderInputs = Object.fromEntries(
    workflow?.inputs.flatMap(({ name, required }) => (required ? [[name, name]] : [])) ?? [],
  );
  const dryRun = useOperation('preview_hand_off', { ...options, inputs: placeholderInputs }, { skip: !workflow });
  const { start, startProblem } = useLastDefined(dryRun.data) ?? {};
  const problem = folderPreview.error?.message ?? dryRun.error?.message ?? startProblem;
  const isCurrent = typed === cwd && [folderPreview, dryRun].every(({ data, isStale }) => data && !isStale);

  const repository = start?.worktree && !onWorker ? preview?.repository : undefined;
  const ownEdit = edited?.folder === repository?.folder ? edited?.typed : undefined;
  const settings = repository && (ownEdit ?? toRepositoryForm(repository.settings ?? repository.suggested));
  const canRemember = Boolean(project && cwd && defaults && preview?.cwd !== defaults.cwd && !preview?.folderProblem);
  const shouldRemember = remember ?? (!defaults?.cwd || Boolean(defaults.folderProblem));

  async function handOff(): Promise<void> {
    if (!workflow) return;
    const savesSettings = repository && settings && (ownEdit || !repository.settings);
    const { runId, warning } = await mutate('hand_off', {
      ...options,
      repository: savesSettings ? { folder: repository.folder, ...fromRepositoryForm(settings) } : undefined,
      remember_folder: canRemember && shouldRemember,
      instructions: instructions?.trim() || undefined,
      inputs: pickInputs(workflow, inputs),
      permissions,
      complete_on_success: tickOnSuccess,
    });
    setInstructions(undefined);
    toastWithLink([`Handed off to ${workflow.name}`, warning].filter(Boolean).join('. '), 'View run', links.run(runId));
  }

  return (
    <Dialog
      title={`Hand off ${quote(action.text)}`}
      submitLabel="Hand off"
      className="hand-off-sheet"
      ready={isCurrent && !problem && !preview?.folderProblem}
      onSubmit={handOff}
      onClose={onClose}
    >
      {callsAgent(workflow) && !onWorker && <AgentPrompt />}
      <div className="hand-off-column">
        <WorkflowField list={preview} chosen={workflow} onChoose={setName} />
        <InputFields workflow={workflow} inputs={inputs} onChange={setInputs} />
        <Field label="Instructions">
          {(control) => (
            <textarea
              {...control}
              value={instructions ?? preview?.instructions ?? ''}
              onChange={({ target }) => setInstructions(target.value)}
            />
          )}
        </Field>
        {preview?.projectNotes.trim() && (
          <details className="hand-off-details">
            <summary>Project notes that go with it</summary>
            <pre>{preview.projectNotes.trim()}</pre>
          </details>
        )}
      </div>
      <div className="hand-off-column">
        <FolderField
          value={folder ?? defaults?.cwd ?? ''}
          defaultFolder={defaults?.cwd}
          hint={preview && describeFolderAccess(preview, start)}
          onChange={setFolder}
        />
        <PermissionField level={permissions ?? start?.permissions} onChoose={setPermissions} />
        <div>
          {canRemember && (
            <Checkbox label="Remember the folder for this project" on={shouldRemember} onChange={setRemember} />
          )}
          {(start?.worktree || inPlace) && (
            <Checkbox label="Work in a git worktree" on={!inPlace} onChange={(on) => setInPlace(!on)} />
          )}
          {preview?.workers && <Checkbox label="Run on a worker" on={onWorker} onChange={setOnWorker} />}
          <Checkbox label="Tick the action when this succeeds" on={tickOnSuccess} onChange={setTickOnSuccess} />
        </div>
      </div>
      {preview?.untrusted && preview.cwd && <TrustPrompt folder={preview.cwd} />}
      {repository && settings && (
        <RepositoryFields
          typed={settings}
          isNew={!repository.settings}
          onChange={(changed) => setEdited({ folder: repository.folder, typed: changed })}
        />
      )}
      {(problem || Boolean(start?.warnings.length)) && (
        <div className="hand-off-wide hand-off-refusal">
          {problem ? (
            <Problem message={problem} />
          ) : (
            start?.warnings.map((warning) => <Notice key={warning}>{warning}</Notice>)
          )}
        </div>
      )}
    </Dialog>
  );
}
