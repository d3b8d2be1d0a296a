import { create } from 'zustand';
import { messageOf } from '../../shared/errors.ts';
import type { AgentList, AgentTrial } from '../../shared/operations/agents.ts';
import { call, change } from '../api/client.ts';
import { carryOut } from '../commands/bindings.ts';
import { Button } from '../ui/Button.tsx';
import { Facts } from '../ui/Facts.tsx';
import { Problem } from '../ui/Notice.tsx';
import { Status } from '../ui/Status.tsx';
import { Snippet } from './parts.tsx';

type Agent = AgentList['agents'][number];

interface Errand {
  doing?: 'Installing…' | 'Testing…';
  trial?: AgentTrial;
  failure?: string;
}

/** By the agent's name. An install takes minutes, and goes on while another screen shows. */
const useErrands = create<Partial<Record<string, Errand>>>()(() => ({}));

async function runErrand(name: string, doing: Errand['doing'], work: () => Promise<Errand>): Promise<void> {
  if (useErrands.getState()[name]?.doing) return;
  useErrands.setState({ [name]: { doing } });
  useErrands.setState({ [name]: await work().catch((error) => ({ failure: messageOf(error) })) });
}

const install = (name: string) => runErrand(name, 'Installing…', () => change('add_agent', { name }).then(() => ({})));
const test = (name: string) => runErrand(name, 'Testing…', async () => ({ trial: await call('test_agent', { name }) }));

function State({ available, doing, trial }: Errand & { available: boolean }) {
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
  const errand = useErrands((errands) => errands[name]) ?? {};
  const { trial, doing } = errand;
  const installable = readyMade && source === 'missing';
  const fix = installable ? `tarmac agent add ${name}` : trial?.signIn;
  const failure = errand.failure ?? (trial?.signIn ? undefined : trial?.error);

  return (
    <section className="setting-card" aria-label={name}>
      <header>
        <h3>{name}</h3>
        {isDefault && <span className="flag">Default</span>}
        <span role="status">
          <State available={available} {...errand} />
        </span>
        {available && !isDefault && (
          <Button look="quiet" onClick={() => carryOut(() => change('set_default_agent', { name }))}>
            Make default
          </Button>
        )}
        {(available || installable) && (
          <Button aria-busy={Boolean(doing)} onClick={() => void (available ? test(name) : install(name))}>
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
