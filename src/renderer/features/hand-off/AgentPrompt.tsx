import { useState } from 'react';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { Status } from '../run-status/Status.tsx';

/** Asks which agent to use, until one that is there has been chosen. */
export function AgentPrompt() {
  const list = useOperation('list_agents', {}).data;
  const [installing, setInstalling] = useState<string>();
  const { attempt, busy, error } = useAttempt();
  if (!list || list.agents.some(({ name, available }) => available && name === list.defaultAgent)) return null;

  async function choose(name: string, available: boolean): Promise<void> {
    setInstalling(available ? undefined : name);
    await mutate('use_agent', { name });
  }
  const offered = list.agents.filter(({ available, readyMade }) => available || readyMade);
  return (
    <div className="hand-off-wide">
      <Notice tone="attention">
        <p>
          <strong>Choose your agent.</strong> Tarmac uses your own sign-in to it, and holds no key. Installing fetches
          it with npm, into Tarmac’s folder.
        </p>
        <fieldset className="hand-off-agents" aria-label="Agents" disabled={busy}>
          {offered.map(({ name, available }) => (
            <Button key={name} onClick={() => attempt(() => choose(name, available))}>
              {available ? 'Use' : 'Install'} {name}
            </Button>
          ))}
        </fieldset>
        <p role="status">
          {busy && installing && (
            <Status state="running" word={`Installing ${installing}, which can take a few minutes`} />
          )}
        </p>
      </Notice>
      {error && <Problem message={error} />}
    </div>
  );
}
