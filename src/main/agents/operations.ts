import { TarmacError } from '../../shared/errors.ts';
import * as contracts from '../../shared/operations/agents.ts';
import { repositoryPermissionsSchema } from '../../shared/run/agent-use.ts';
import { updateSettings } from '../platform/config/config.ts';
import { repositories, resolveConfiguredFolder, updateRepository } from '../platform/config/folder-settings.ts';
import { isFolder } from '../platform/files/read.ts';
import type { Home } from '../platform/system/home.ts';
import { implement, type Operation } from '../registry/index.ts';
import { type AgentPort, permissionsOf, setAnswer, workingFolder } from '../workflows/index.ts';
import { install, isCurrent } from './install.ts';
import { READY_MADE } from './ready-made.ts';
import { agentSettings, findAgent, listAgents, noSuchAgent } from './roster.ts';
import { tryAgent } from './trial.ts';

export function agentOperations(home: Home, agents: AgentPort): Operation[] {
  function checkExists(name: string): void {
    const roster = agents.roster();
    if (!roster.names.includes(name)) throw new TarmacError('not_found', noSuchAgent(name, roster));
  }

  /** A repository that has been removed may still have answers to revoke. */
  async function checkoutAt(written: string, mustExist: boolean): Promise<string> {
    const folder = resolveConfiguredFolder(home, written);
    if (!folder) throw new TarmacError('invalid_input', `The folder must be an absolute path, not '${written}'`);
    return mustExist || isFolder(folder) ? (await workingFolder(folder, home.env)).path : folder;
  }
  const viewOf = (folder: string) => ({ folder, ...permissionsOf(home, folder) });

  return [
    implement(contracts.listAgents, () => listAgents(home)),

    implement(contracts.addAgent, async ({ name }, { signal }) => {
      const readyMade = READY_MADE.get(name);
      const found = findAgent(home, agentSettings(home), name);
      if (!readyMade && !found) checkExists(name);
      const installs = readyMade && (!found || (found.source === 'installed' && !isCurrent(home, name, readyMade)));
      if (installs) await install(home, name, readyMade, signal);
      await updateSettings(home, (current) => ({ default_agent: current.default_agent || name }));
      return { ...listAgents(home), installed: installs ? `${readyMade.package}@${readyMade.version}` : undefined };
    }),

    implement(contracts.testAgent, ({ name, timeout_seconds: seconds }, { signal }) => {
      checkExists(name);
      return tryAgent(agents, { name, seconds, env: home.env, signal });
    }),

    implement(contracts.setDefaultAgent, async ({ name }) => {
      checkExists(name);
      await updateSettings(home, () => ({ default_agent: name }));
      return listAgents(home);
    }),

    implement(contracts.getPermissions, async ({ folder }) => viewOf(await checkoutAt(folder, false))),

    implement(contracts.listPermissions, () => ({
      repositories: repositories(home, repositoryPermissionsSchema).map(([folder, entry]) => ({
        folder,
        ...entry,
      })),
    })),

    implement(contracts.setPermissionLevel, async ({ folder, permissions }) => {
      const checkout = await checkoutAt(folder, true);
      await updateRepository(home, checkout, () => ({ permissions }));
      return viewOf(checkout);
    }),

    implement(contracts.revokeAnswer, async ({ folder, rule }) => {
      const checkout = await checkoutAt(folder, false);
      if (!viewOf(checkout).answers.some((answer) => answer.rule === rule))
        throw new TarmacError('not_found', `No answer to '${rule}' is remembered for ${checkout}`);
      await setAnswer(home, checkout, rule);
      return viewOf(checkout);
    }),
  ];
}
