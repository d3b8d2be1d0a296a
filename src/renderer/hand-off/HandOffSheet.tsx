import { useState } from 'react';
import { links } from '../../shared/links.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import type { PermissionLevel } from '../../shared/run/agent-use.ts';
import type { Action } from '../../shared/vault/action.ts';
import { call, change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Checkbox, Field } from '../ui/Field.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { quoted } from '../ui/quoted.ts';
import { useRemembered } from '../ui/remembered.ts';
import { toastWithLink } from '../ui/toast.ts';
import { useLast } from '../ui/use-last.ts';
import { useSettled } from '../ui/use-settled.ts';
import { AgentPrompt } from './AgentPrompt.tsx';
import {
  callsAgent,
  FolderField,
  givenTo,
  InputFields,
  type Inputs,
  PermissionField,
  type Workflow,
} from './fields.tsx';
import { closeSheet } from './open.ts';
import { asSettings, asTyped, RepositoryFields, type TypedSettings } from './RepositoryFields.tsx';
import { TrustPrompt } from './TrustPrompt.tsx';
import { WorkflowField } from './WorkflowField.tsx';
import './hand-off.css';

type Preview = OutputOf<'preview_hand_off'>;

const ONCE = { on: [] };

/** The one last used in this project; else the user's own that asks before it acts; else the built-in that fits. */
function suggested({ workflows, lastWorkflow, cwd }: Preview): Workflow | undefined {
  const named = (wanted?: string) => workflows.find(({ name }) => name === wanted);
  const own = workflows.find(({ source, steps }) => source !== 'bundled' && steps.some(({ asks }) => asks));
  return named(lastWorkflow) ?? own ?? named(cwd ? 'implement' : 'research') ?? workflows[0];
}

function whatItTouches({ cwd, folderProblem }: Preview, start: Preview['start']) {
  if (folderProblem) return <span className="tone-danger">{folderProblem}</span>;
  if (!cwd) return 'No folder is set, so the run starts with none of your files.';
  if (!start) return undefined;
  if (start.worktree) return 'The run works on a branch of its own, in a copy. Your files change only when you merge.';
  return start.readsOnly
    ? 'This workflow is meant only to read the files here.'
    : 'The run works here, and may change these files.';
}

export function HandOffSheet({ action }: { action: Action }) {
  // Each is undefined until the person changes it.
  const [name, setName] = useState<string>();
  const [instructions, setInstructions] = useRemembered<string | undefined>(`instructions ${action.id}`, undefined);
  const [folder, setFolder] = useState<string>();
  const [permissions, setPermissions] = useState<PermissionLevel>();
  const [inPlace, setInPlace] = useState(false);
  const [edited, setEdited] = useState<{ folder: string; typed: TypedSettings }>();
  const [inputs, setInputs] = useState<Inputs>({});
  const [remember, setRemember] = useState<boolean>();
  const [onWorker, setOnWorker] = useState(false);
  const [tickOnSuccess, setTickOnSuccess] = useState(true);

  const { id, project } = action;
  const typed = folder?.trim() || undefined;
  const cwd = useSettled(typed);
  const usual = useQuery('preview_hand_off', { id }, ONCE).data;
  const place = { id, cwd, on_worker: onWorker || undefined };
  const placed = useQuery('preview_hand_off', place, ONCE);
  const preview = useLast(placed.data);
  const workflow = preview && (preview.workflows.find((one) => one.name === name) ?? suggested(preview));
  const options = { ...place, workflow: workflow?.name ?? '', worktree: inPlace ? false : undefined };
  // Stand-ins, so that typing an input does not ask again. The form sees to it that the real ones are given.
  const standIns = Object.fromEntries(
    workflow?.inputs.flatMap(({ name, required }) => (required ? [[name, name]] : [])) ?? [],
  );
  const rehearsed = useQuery('preview_hand_off', { ...options, inputs: standIns }, { ...ONCE, skip: !workflow });
  const { start, startProblem } = useLast(rehearsed.data) ?? {};
  const problem = placed.error?.message ?? rehearsed.error?.message ?? startProblem;
  const fresh = typed === cwd && [placed, rehearsed].every(({ data, stale }) => data && !stale);

  const repository = start?.worktree && !onWorker ? preview?.repository : undefined;
  const ownEdit = edited?.folder === repository?.folder ? edited?.typed : undefined;
  const settings = repository && (ownEdit ?? asTyped(repository.settings ?? repository.suggested));
  const canRemember = Boolean(project && cwd && usual && preview?.cwd !== usual.cwd && !preview?.folderProblem);
  const remembers = remember ?? (!usual?.cwd || Boolean(usual.folderProblem));

  async function handOff(): Promise<void> {
    if (!workflow) return;
    if (repository && settings && (ownEdit || !repository.settings))
      await call('save_repository', { folder: repository.folder, ...asSettings(settings) });
    if (canRemember && remembers && project) {
      // A `repo` that is not on this machine is another machine's, and stays in the vault as it is.
      if (usual?.projectRepo && usual.folderProblem)
        await call('set_repo_path', { repo: usual.projectRepo, folder: cwd });
      else await call('update_project_repo', { title: project, repo: cwd });
    }
    const { runId } = await change('delegate_action', {
      ...options,
      instructions: instructions?.trim() || undefined,
      inputs: givenTo(workflow, inputs),
      permissions,
      complete_on_success: tickOnSuccess,
    });
    setInstructions(undefined);
    toastWithLink(`Handed off to ${workflow.name}`, 'View run', links.run(runId));
  }

  return (
    <Dialog
      title={`Hand off ${quoted(action.text)}`}
      verb="Hand off"
      className="sheet"
      ready={fresh && !problem && !preview?.folderProblem}
      onSubmit={handOff}
      onClose={closeSheet}
    >
      {callsAgent(workflow) && !onWorker && <AgentPrompt />}
      <div className="sheet-column">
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
      <div className="sheet-column">
        <FolderField
          value={folder ?? usual?.cwd ?? ''}
          usual={usual?.cwd}
          hint={preview && whatItTouches(preview, start)}
          onChange={setFolder}
        />
        <PermissionField level={permissions ?? start?.permissions} onChoose={setPermissions} />
        <div>
          {canRemember && (
            <Checkbox label="Remember the folder for this project" on={remembers} onChange={setRemember} />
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
          first={!repository.settings}
          onChange={(changed) => setEdited({ folder: repository.folder, typed: changed })}
        />
      )}
      {(problem || Boolean(start?.warnings.length)) && (
        <div className="sheet-wide sheet-refusal">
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
