import { TarmacError } from '../../shared/errors.ts';
import { agentContracts } from '../../shared/operations/agents.ts';
import { repositoryPermissionsSchema } from '../../shared/run/agent-use.ts';
import { updateSettings } from '../platform/config/config.ts';
import { repositories, resolveConfiguredFolder, updateRepository } from '../platform/config/folder-settings.ts';
import { isFolder } from '../platform/files/read.ts';
import type { Home } from '../platform/system/home.ts';
import { implement } from '../registry/index.ts';
import {
  type AgentPort,
  readRepositoryPermissions,
  resolveWorkingFolder,
  saveRememberedAnswer,
} from '../workflows/index.ts';
import { describeMissingAgent, findAgent, listAgents, readAgentSettings } from './catalog/find-agents.ts';
import { installAgent, isUpToDate } from './catalog/install.ts';
import { READY_MADE_AGENTS } from './catalog/ready-made.ts';
import { testAgent } from './test-agent.ts';

export function createAgentOperations(home: Home, agents: AgentPort) {
  function assertAgentExists(name: string): void {
    const roster = agents.roster();
    if (!roster.names.includes(name)) throw new TarmacError('not_found', describeMissingAgent(name, roster));
  }

  /** A repository that has been removed may still have answers to revoke. */
  async function resolveCheckout(folderInput: string, mustExist: boolean): Promise<string> {
    const folder = resolveConfiguredFolder(home, folderInput);
    if (!folder) throw new TarmacError('invalid_input', `The folder must be an absolute path, not '${folderInput}'`);
    return mustExist || isFolder(folder) ? (await resolveWorkingFolder(folder, home.env)).path : folder;
  }
  const describePermissions = (folder: string) => ({ folder, ...readRepositoryPermissions(home, folder) });

  async function addAgent(name: string, signal?: AbortSignal) {
    const readyMade = READY_MADE_AGENTS.get(name);
    const found = findAgent(home, readAgentSettings(home), name);
    if (!readyMade && !found) assertAgentExists(name);
    const shouldInstall = readyMade && (!found || (found.source === 'installed' && !isUpToDate(home, name, readyMade)));
    if (shouldInstall) await installAgent(home, name, readyMade, signal);
    await updateSettings(home, (current) => ({ default_agent: current.default_agent || name }));
    return { ...listAgents(home), installed: shouldInstall ? `${readyMade.package}@${readyMade.version}` : undefined };
  }

  async function setDefaultAgent(name: string) {
    assertAgentExists(name);
    await updateSettings(home, () => ({ default_agent: name }));
    return listAgents(home);
  }

  return implement(agentContracts, {
    list_agents: () => listAgents(home),

    add_agent: ({ name }, { signal }) => addAgent(name, signal),

    test_agent: ({ name, timeout_seconds: seconds }, { signal }) => {
      assertAgentExists(name);
      return testAgent(agents, { name, seconds, env: home.env, signal });
    },

    set_default_agent: ({ name }) => setDefaultAgent(name),

    use_agent: async ({ name }, { signal }) => {
      if (!listAgents(home).agents.some((agent) => agent.name === name && agent.available))
        await addAgent(name, signal);
      return setDefaultAgent(name);
    },

    get_permissions: async ({ folder }) => describePermissions(await resolveCheckout(folder, false)),

    list_permissions: () => ({
      repositories: repositories(home, repositoryPermissionsSchema).map(([folder, entry]) => ({
        folder,
        ...entry,
      })),
    }),

    set_permission_level: async ({ folder, permissions }) => {
      const checkout = await resolveCheckout(folder, true);
      await updateRepository(home, checkout, () => ({ permissions }));
      return describePermissions(checkout);
    },

    add_repository: async ({ folder }) => {
      const checkout = await resolveCheckout(folder, true);
      await updateRepository(home, checkout, () => ({ permissions: describePermissions(checkout).permissions }));
      return describePermissions(checkout);
    },

    revoke_answer: async ({ folder, rule }) => {
      const checkout = await resolveCheckout(folder, false);
      if (!describePermissions(checkout).answers.some((answer) => answer.rule === rule))
        throw new TarmacError('not_found', `No answer to '${rule}' is remembered for ${checkout}`);
      await saveRememberedAnswer(home, checkout, rule);
      return describePermissions(checkout);
    },
  });
}
