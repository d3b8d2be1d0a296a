import { links } from '../../../shared/links.ts';
import { permissionLevelSchema } from '../../../shared/run/agent-use.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { LEVEL_MEANINGS, LEVEL_NAMES } from '../hand-off/levels.ts';
import { AgentCard } from './AgentCard.tsx';
import { Setting, SettingGroup } from './controls.tsx';

export function AgentsPage() {
  const answer = useOperation('list_agents', {});
  if (!answer.data) return <LoadingOrError {...answer} />;
  const { agents, defaultAgent } = answer.data;
  const where = (
    <>
      A run has one of three levels, “{LEVEL_NAMES.edit}” unless you choose another at the hand-off or under{' '}
      <a className="link" href={links.settings('repositories')}>
        Repositories
      </a>
      , where remembered answers are too.
    </>
  );
  return (
    <>
      <div className="settings-cards">
        <p className="meta">Agents are your own programs, with your own sign-in. Test sends one a short prompt.</p>
        {agents.map((agent) => (
          <AgentCard key={agent.name} agent={agent} isDefault={agent.name === defaultAgent} />
        ))}
      </div>
      <SettingGroup title="What an agent may do" hint={where}>
        {permissionLevelSchema.options.map((level) => (
          <Setting key={level} label={LEVEL_NAMES[level]} hint={LEVEL_MEANINGS[level]} />
        ))}
      </SettingGroup>
    </>
  );
}
