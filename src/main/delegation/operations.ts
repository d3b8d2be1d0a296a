import path from 'node:path';
import { localDay } from '../../shared/days.ts';
import { TarmacError } from '../../shared/errors.ts';
import { delegateAction, previewHandOff, recallAction } from '../../shared/operations/delegation.ts';
import type { HandedAction } from '../../shared/run/origin.ts';
import type { Clock } from '../platform/system/clock.ts';
import { expandTilde } from '../platform/system/home.ts';
import { implement, type Operation } from '../registry/index.ts';
import { type Runs, startRequest } from '../runs/index.ts';
import type { Vault } from '../vault/index.ts';
import { preview } from './preview.ts';
import { folderFor, instructionsFor } from './subject.ts';

export function delegationOperations(vault: Vault, runs: Runs, clock: Clock): Operation[] {
  const { home, engine } = runs;

  return [
    implement(
      delegateAction,
      async ({ id, workflow, instructions, cwd, complete_on_success, ...options }, { caller }) => {
        const subject = await vault.handOffs.describe(id);
        const { action: line, project, list, contextTag } = subject;
        if (line.run)
          throw new TarmacError(
            'conflict',
            `The action is already with run ${line.run}. Take it back first, with recall_action or: tarmac workflow cancel ${line.run}`,
          );

        const vaultConfig = home.env.EXECUTION_SYSTEM_MCP_CONFIG;
        const action: HandedAction = {
          id,
          text: line.text,
          list,
          contextTag,
          section: subject.section,
          project: project && { title: project.title, filename: project.filename },
          day: localDay(clock.now()),
          completeOnSuccess: complete_on_success,
          vaultConfig: vaultConfig ? path.resolve(expandTilde(vaultConfig, home.user)) : undefined,
        };
        const folder = await folderFor(home, vault, subject, { cwd, ...options });
        const { catalogue, request: asked } = await startRequest(runs, folder, options, caller);
        const request = {
          ...asked,
          origin: { ...asked.origin, action },
          // A worker's `repo_paths` may know the project's `repo` as it is written, unless that is relative to the vault.
          worker: asked.worker && {
            spellings: cwd === undefined && project?.repo && /^[~/\\]|^\w:/.test(project.repo) ? [project.repo] : [],
          },
          arguments: instructions?.trim() ? instructions : instructionsFor(subject),
          variables: { ACTION_TEXT: line.text, PROJECT_TITLE: project?.title, PROJECT_NOTES: project?.body },
        };
        return runs.submit(catalogue, workflow, request, (runId) => vault.handOffs.moveToWaiting(id, runId));
      },
    ),

    implement(recallAction, async ({ id }) => {
      const { run: runId } = (await vault.handOffs.describe(id)).action;
      if (!runId) throw new TarmacError('invalid_input', 'That action has not been handed off');
      const record = await runs.record(runId);
      if (record) {
        await engine.cancel(runId, 'Its action was recalled').catch((error) => {
          if (!(error instanceof TarmacError && error.code === 'wrong_status')) throw error;
        });
      }
      const found = await vault.handOffs.returnToList(runId, record?.origin.action);
      if (!found && record && (await runs.summary(runId)).status === 'completed')
        throw new TarmacError('wrong_status', `Too late: run ${runId} has just completed, and its action is seen to.`);
      const warning = `This machine does not know run ${runId}, so nothing was stopped. It may be going on elsewhere. The action is in the inbox.`;
      return record ? { runId } : { runId, warning };
    }),

    implement(previewHandOff, (input, { caller }) => preview(vault, runs, input, caller)),
  ];
}
