import fs from 'node:fs';
import path from 'node:path';
import { TarmacError } from '../../../../shared/errors.ts';
import type { RunState } from '../../../../shared/run/state.ts';
import { isFolder, listFolder } from '../../../platform/files/read.ts';
import { findBash, loginShell } from '../../../platform/processes/bash.ts';
import { NO_GIT_LOCATION } from '../../../platform/processes/git.ts';
import { killOrphans, openProcessLedger, type ProcessLedger } from '../../../platform/processes/process-ledger.ts';
import type { Environment, Home } from '../../../platform/system/home.ts';
import { getRunFolders } from '../../../platform/system/run-folders.ts';
import { gitLongPaths } from '../../../platform/system/windows-env.ts';
import { readWorkflowSettings, type WorkflowSettings } from '../../format/loading/settings.ts';
import { HAND_OFF_VARIABLES, type Variables } from '../../format/syntax/references.ts';
import { getCheckout, type RunRecord } from '../../store/contract/contract.ts';
import type { Run } from '../run/run.ts';
import { readRepositorySettings } from './repository-settings.ts';

const LEDGER_PREFIX = '.processes-';

const ledgerFile = (home: Home, { record, state }: Run) =>
  path.join(getRunFolders(home, record.id).logs, LEDGER_PREFIX + state.drive);

/**
 * Kills the processes that earlier drivers of a run left on this machine. A driver that ends normally removes
 * its ledger.
 */
export async function killLeftoverProcesses(
  home: Home,
  runId: string,
  upToDrive = Number.POSITIVE_INFINITY,
): Promise<void> {
  const { logs } = getRunFolders(home, runId);
  const ledgers = listFolder(logs).filter(
    (name) => name.startsWith(LEDGER_PREFIX) && Number(name.slice(LEDGER_PREFIX.length)) <= upToDrive,
  );
  await Promise.all(ledgers.map((name) => killOrphans(path.join(logs, name))));
}

export function assertFolderExists(home: Home, { id, cwd, worktree }: RunRecord, state: RunState): void {
  const yetToBeMade = worktree ? !state.startCommit && !state.landed : cwd === getRunFolders(home, id).own;
  if (!yetToBeMade && !isFolder(cwd))
    throw new TarmacError('not_found', `The run's ${worktree ? 'worktree' : 'folder'} ${cwd} is gone`);
}

/** What the nodes of one run share while this process drives it. */
export interface Workspace {
  home: Home;
  logs: string;
  settings: WorkflowSettings;
  /** Tarmac's environment, under the `env` of the settings. */
  env: Environment;
  variables: Variables;
  /** Looked up once, which spares each node a search of `PATH`. */
  bash?: string;
  ledger: ProcessLedger;
}

export function openWorkspace(home: Home, run: Run): Workspace {
  const { id, cwd, project, places, variables } = run.record;
  const checkout = getCheckout(run.record);
  assertFolderExists(home, run.record, run.state);
  const { artifacts, logs, own } = getRunFolders(home, id);
  for (const folder of [artifacts, logs, ...(cwd === own ? [own] : [])])
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const settings = readWorkflowSettings(places.settings);
  const env: Environment = {
    ...home.env,
    // Without it, each bash would look the same value up again.
    SHELL: home.env.SHELL ?? loginShell(),
    ...(checkout !== cwd && NO_GIT_LOCATION),
    ...settings.env,
    ...gitLongPaths({ ...home.env, ...settings.env }),
    PWD: cwd,
    LOG_DIR: logs,
    TARMAC_RUN_ID: id,
  };
  return {
    home,
    logs,
    settings,
    env,
    bash: findBash(env.PATH),
    variables: {
      ...Object.fromEntries(HAND_OFF_VARIABLES.map((name) => [name, settings.env?.[name]])),
      ...variables,
      CHECK_COMMAND: readRepositorySettings(home, checkout).check?.trim(),
      WORKFLOW_ID: id,
      ARTIFACTS_DIR: artifacts,
      STATE_DIR: home.folder('state', project),
    },
    ledger: openProcessLedger(ledgerFile(home, run)),
  };
}
