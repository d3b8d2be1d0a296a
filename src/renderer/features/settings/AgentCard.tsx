import { useMutation, useMutationState } from '@tanstack/react-query';
import type { AgentList, AgentTestResult } from '../../../shared/operations/agents.ts';
import { mutate } from '../../data/sync.ts';
import { callOperation } from '../../data/transport/call.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { Facts } from '../../ui/layout/Facts.tsx';
import { Status } from '../run-status/Status.tsx';
import { Snippet } from './controls.tsx';

type Agent = AgentList['agents'][number];

const TASK_LABELS = { install: 'Installing…', test: 'Testing…' };
type AgentTask = keyof typeof TASK_LABELS;

/** The agent's latest install or test. It is read from the cache, since an install goes on while other screens show. */
function useAgentTask(name: string) {
  const mutationKey = ['agent-task', name];
  const mutation = useMutation({
    mutationKey,
    gcTime: Infinity,
    async mutationFn(task: AgentTask) {
      if (task === 'test') return callOperation('test_agent', { name });
      await mutate('add_agent', { name });
    },
  });
  const latest = useMutationState({ filters: { mutationKey } }).at(-1);
  return {
    doing: latest?.status === 'pending' ? TASK_LABELS[latest.variables as AgentTask] : undefined,
    trial: latest?.data as AgentTestResult | undefined,
    error: latest?.error?.message,
    start: (task: AgentTask) => latest?.status === 'pending' || mutation.mutate(task),
  };
}

function AgentStatus({ available, doing, trial }: { available: boolean; doing?: string; trial?: AgentTestResult }) {
  if (doing) return <Status state="running" word={doing} />;
  if (!available) return <Status state="skipped" word="Not found" />;
  if (!trial) return <Status state="pending" word="Found, not tested" />;
  if (trial.ok) return <Status state="completed" word="Ready" />;
  return trial.signedOut ? (
    <Status state="paused" word="Not signed in" />
  ) : (
    <Status state="failed" word="Test failed" />
  );
}

export function AgentCard({ agent, isDefault }: { agent: Agent; isDefault: boolean }) {
  const { name, available, readyMade, source, command, version, advice } = agent;
  const { doing, trial, error, start } = useAgentTask(name);
  const installable = readyMade && source === 'missing';
  const fix = installable ? `tarmac agent add ${name}` : trial?.signIn;
  const failure = error ?? (trial?.signIn ? undefined : trial?.error);

  return (
    <section className="settings-card" aria-label={name}>
      <header>
        <h3>{name}</h3>
        {isDefault && <span className="flag">Default</span>}
        <span role="status">
          <AgentStatus available={available} doing={doing} trial={trial} />
        </span>
        {available && !isDefault && (
          <Button variant="quiet" onClick={() => runHandler(() => mutate('set_default_agent', { name }))}>
            Make default
          </Button>
        )}
        {(available || installable) && (
          <Button aria-busy={Boolean(doing)} onClick={() => start(available ? 'test' : 'install')}>
            {available ? 'Test' : 'Install'}
          </Button>
        )}
      </header>
      {command && <Facts facts={{ Program: command, Version: version, 'Default model': trial?.model }} />}
      {installable && (
        <p className="meta">
          Or in a terminal: <code>{fix}</code>
        </p>
      )}
      {fix && !installable && (
        <>
          <p className="meta">Sign in from a terminal, then test again.</p>
          <Snippet text={fix} />
        </>
      )}
      {advice && !installable && <p className="meta">{advice}</p>}
      {failure && <Problem message={failure} />}
    </section>
  );
}
