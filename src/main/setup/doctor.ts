// What `tarmac doctor` checks. Each check stands alone, since the others matter most when one part is broken.

import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { messageOf } from '../../shared/errors.ts';
import { pluralize } from '../../shared/format-text.ts';
import { type Check, doctorContracts } from '../../shared/operations/doctor.ts';
import type { Ask } from '../../shared/operations/index.ts';
import type { StoreProblem } from '../../shared/operations/recovery.ts';
import { configFile, readOwnConfig } from '../platform/config/config.ts';
import { configProblems } from '../platform/config/problems.ts';
import { isFolder } from '../platform/files/read.ts';
import { findBash } from '../platform/processes/bash.ts';
import { findProgram } from '../platform/processes/find-program.ts';
import type { Home } from '../platform/system/home.ts';
import { implement } from '../registry/index.ts';
import { getLocalStorePath, isLocalStore, readStoreSetting, SET_ASIDE_ADVICE } from '../workflows/store/index.ts';

type Finding = Omit<Check, 'name'>;

const MAX_LISTED = 5;
const VERSION_TIMEOUT_MS = 10_000;

const ok = (found: string): Finding => ({ state: 'ok', found });
const warning = (found: string, fix: string): Finding => ({ state: 'warning', found, fix });
const problem = (found: string, fix: string): Finding => ({ state: 'problem', found, fix });

const listFirst = (lines: string[]) =>
  [...lines.slice(0, MAX_LISTED), ...(lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more`] : [])].join(
    '\n',
  );

async function checkConfig(home: Home, ask: Ask): Promise<Finding> {
  const file = configFile(home);
  const { problems } = await ask('check_config', {});
  if (problems[0]) return problem(problems.map(({ message }) => message).join('\n'), problems[0].advice);
  const settings = readOwnConfig(home);
  if (!settings) return warning(`There is no ${file} yet`, '`tarmac init DIR` writes it.');
  const misspelt = Object.keys(settings).filter((key) => /[A-Z-]/.test(key));
  if (misspelt.length === 0) return ok(file);
  return warning(
    `${file}\nIgnored: ${misspelt.join(', ')}`,
    'Keys are in lower case, with underscores: default_agent.',
  );
}

async function checkVault(ask: Ask): Promise<Finding> {
  const { ready, problem: why, dir, problems } = await ask('vault_status', {});
  const init = '`tarmac init DIR` points Tarmac at a vault, or creates one.';
  if (!ready || !dir) return problem(why ?? 'It cannot be used', init);
  if (!isFolder(dir)) return problem(`${dir} does not exist`, init);
  fs.accessSync(dir, fs.constants.W_OK);
  if (problems.length === 0) return ok(dir);
  return warning(
    `${dir}\n${listFirst(problems.map(({ file, problem: kind }) => `${file}: ${kind.replace('_', ' ')}`))}`,
    'Open each in an editor: merge a sync conflict, close the front matter with ---, and save as UTF-8.',
  );
}

const STORE_FIXES: Record<StoreProblem['kind'], string> = {
  config: 'Correct `store` in the config, or choose a store in Settings, under Runs.',
  damaged: SET_ASIDE_ADVICE,
  unavailable: 'Tarmac uses the store again as soon as that is put right. Your lists work meanwhile.',
  missing:
    'If you have a backup of the store, quit Tarmac and put it back. Otherwise keep what you need from each worktree before you remove it, and recall each action. `tarmac doctor --dismiss-missing-store` ends this report.',
};

async function checkStore(home: Home, ask: Ask, read_all_runs: boolean): Promise<Finding> {
  const { problem: found } = await ask('check_store', { read_all_runs });
  if (found) {
    const { kind, message, worktrees = [], handOffs = [] } = found;
    return problem([message, listFirst(worktrees), listFirst(handOffs)].filter(Boolean).join('\n'), STORE_FIXES[kind]);
  }
  // A URL may hold a password.
  const name = readStoreSetting(home);
  return ok(isLocalStore(name) ? getLocalStorePath(home, name) : 'Postgres');
}

async function checkAgents(ask: Ask): Promise<Finding> {
  const { agents: all, defaultAgent } = await ask('list_agents', {});
  const broken = all.filter(
    ({ name, available, source }) => !available && (source === 'config' || name === defaultAgent),
  );
  if (broken.length > 0)
    return problem(
      `Not found: ${broken.map(({ name }) => name).join(', ')}`,
      broken.map(({ advice }) => advice).join('\n'),
    );
  const names = all.filter(({ available }) => available).map(({ name }) => name);
  if (defaultAgent && !names.includes(defaultAgent))
    return problem(
      `The default agent '${defaultAgent}' does not exist`,
      'Set default_agent to one from `tarmac agent list`.',
    );
  if (names.length === 0)
    return warning(
      'None, so only workflows without a prompt can run',
      `\`tarmac agent add NAME\` installs one of ${all.map(({ name }) => name).join(', ')}.`,
    );
  if (!defaultAgent)
    return warning(
      `${names.join(', ')}, but none is the default, which the built-in workflows need`,
      '`tarmac agent default NAME` chooses one.',
    );
  const found = names.map((name) => (name === defaultAgent ? `${name} (default)` : name)).join(', ');
  return ok(`${found}. \`tarmac agent test NAME\` tries one`);
}

async function checkWorkflows(ask: Ask): Promise<Finding> {
  const { workflows: valid, errors } = await ask('list_workflows', {});
  if (errors.length === 0) return ok(pluralize(valid.length, 'workflow'));
  return warning(
    listFirst(errors.map(({ error }) => error.split('\n')[0] ?? '')),
    '`tarmac workflow validate` lists every fault.',
  );
}

async function checkSchedules(ask: Ask): Promise<Finding> {
  const { schedules: all } = await ask('list_schedules', {});
  const stuck = all
    .filter((schedule) => schedule.problem)
    .map((schedule) => `${schedule.workflow}: ${schedule.problem?.split('\n')[0]}`);
  if (stuck.length > 0)
    return problem(listFirst(stuck), 'Mend that, and it fires by itself. `tarmac workflow validate` says more.');
  return ok(listFirst(all.map(({ workflow, words }) => `${workflow}: ${words}`)) || 'None');
}

const PROGRAMS = {
  bash: { ifMissing: problem, neededBy: 'bash nodes', fix: 'Install bash. On Windows it comes with Git for Windows.' },
  git: { ifMissing: warning, neededBy: 'worktrees and merging', fix: 'Install it from https://git-scm.com.' },
  bun: {
    ifMissing: warning,
    neededBy: 'TypeScript script nodes',
    fix: 'If you use those, install it from https://bun.sh.',
  },
  uv: {
    ifMissing: warning,
    neededBy: 'Python script nodes',
    fix: 'If you use those, install it from https://docs.astral.sh/uv.',
  },
};

async function checkProgram({ env }: Home, name: keyof typeof PROGRAMS): Promise<Finding> {
  const { ifMissing, neededBy, fix } = PROGRAMS[name];
  const file = name === 'bash' ? findBash(env.PATH) : findProgram(name, env.PATH);
  if (!file) return ifMissing(`Not on PATH, and needed for ${neededBy}`, fix);
  const { stdout } = await promisify(execFile)(file, ['--version'], { env, timeout: VERSION_TIMEOUT_MS });
  return ok(`${file} ${/\d+(\.\d+)+/.exec(stdout)?.[0] ?? ''}`.trim());
}

const CHECKS_NEEDING_CONFIG = ['vault', 'store', 'agents', 'workflows'];

const isConfigReadable = (home: Home) => configProblems(home).every(({ key }) => key !== undefined);

export function createDoctorOperations(home: Home, ask: Ask) {
  const checks: [name: string, check: (readsAllRuns: boolean) => Promise<Finding>, ifItFails: string][] = [
    ['config', () => checkConfig(home, ask), `Correct ${configFile(home)} in an editor.`],
    ['vault', () => checkVault(ask), 'Give your user the right to write there.'],
    ['store', (readsAllRuns) => checkStore(home, ask, readsAllRuns), `Correct "store" in ${configFile(home)}.`],
    ['agents', () => checkAgents(ask), `Correct "agents" in ${configFile(home)}.`],
    ['workflows', () => checkWorkflows(ask), 'Mend the problems above first.'],
    ['schedules', () => checkSchedules(ask), 'Mend the problems above first.'],
    ...(['bash', 'git', 'bun', 'uv'] as const).map((name): (typeof checks)[number] => [
      name,
      () => checkProgram(home, name),
      'Install it again.',
    ]),
  ];
  return implement(doctorContracts, {
    check_setup: async ({ read_all_runs }) => ({
      checks: await Promise.all(
        checks.map(async ([name, check, fix]) => {
          try {
            if (CHECKS_NEEDING_CONFIG.includes(name) && !isConfigReadable(home))
              return { name, ...warning('Not checked, since the config cannot be read', 'Mend the config first.') };
            return { name, ...(await check(read_all_runs)) };
          } catch (error) {
            return { name, ...problem(messageOf(error), fix) };
          }
        }),
      ),
    }),
  });
}
