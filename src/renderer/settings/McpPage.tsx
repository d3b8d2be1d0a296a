import type { McpActivity } from '../../shared/operations/settings.ts';
import { useQuery } from '../api/queries.ts';
import { Unanswered } from '../ui/Notice.tsx';
import { Status } from '../ui/Status.tsx';
import { stored } from '../ui/stored.ts';
import { clientIdOf, MCP_CLIENTS, type McpClientId } from './mcp-clients.ts';
import { Choice, Group, Setting, Snippet } from './parts.tsx';

const ACCESS = { write: 'Read and write', read: 'Read-only' };
const TITLES = Object.fromEntries(Object.entries(MCP_CLIENTS).map(([id, { title }]) => [id, title]));

const useChosen = stored<{ id: McpClientId; access: keyof typeof ACCESS }>('mcp-client', {
  id: 'claude',
  access: 'write',
});

const titleOf = (name: string) => (clientIdOf(name) === 'other' ? name : MCP_CLIENTS[clientIdOf(name)].title);

const Presence = ({ connected }: { connected: boolean }) =>
  connected ? <Status state="completed" word="Connected" /> : <Status state="completed" word="Connected earlier" />;

const RecentCalls = ({ calls }: Pick<McpActivity, 'calls'>) => (
  <table className="calls">
    <thead className="meta">
      <tr>
        <th>Time</th>
        <th>Client</th>
        <th>Tool</th>
        <th>Outcome</th>
      </tr>
    </thead>
    <tbody>
      {calls.map(({ id, time, client, tool, failed }) => (
        <tr key={id}>
          <td>
            <time>{new Date(time).toLocaleTimeString()}</time>
          </td>
          <td>{titleOf(client)}</td>
          <td>
            <code>{tool}</code>
          </td>
          <td>{failed ? <Status state="failed" /> : <Status state="completed" word="Done" />}</td>
        </tr>
      ))}
    </tbody>
  </table>
);

export function McpPage() {
  const answer = useQuery('get_mcp_clients', {});
  const { id, access } = useChosen();
  if (!answer.data) return <Unanswered {...answer} />;
  const { launch, platform, clients, calls } = answer.data;
  const args = access === 'read' ? [...launch.args, '--read-only'] : launch.args;
  const { how, text } = MCP_CLIENTS[id].setUp({ ...launch, args }, platform);
  const seen = clients.find(({ name }) => clientIdOf(name) === id);

  return (
    <>
      <div>
        <Choice<string>
          label="Client"
          hint="An assistant that should see your projects and actions."
          options={TITLES}
          value={id}
          onSave={(chosen) => useChosen.setState({ id: chosen as McpClientId })}
        />
        <Choice
          label="Access"
          hint="Part of what you copy below. No client can ever answer an approval."
          options={ACCESS}
          value={access}
          onSave={(chosen) => useChosen.setState({ access: chosen })}
        />
        <div className="setting-form">
          <p>{how}</p>
          <Snippet text={text} />
          <p role="status">
            {seen ? <Presence {...seen} /> : <Status state="pending" word="Waiting for a connection" />}
          </p>
        </div>
      </div>
      {clients.length > 0 && (
        <Group title="Clients since Tarmac started">
          {clients.map(({ name, readOnly, connected }) => (
            <Setting key={name} label={titleOf(name)} hint={readOnly ? ACCESS.read : ACCESS.write}>
              <Presence connected={connected} />
            </Setting>
          ))}
        </Group>
      )}
      <Group title="Recent calls" hint={calls.length === 0 && 'None since Tarmac started.'}>
        {calls.length > 0 && <RecentCalls calls={calls} />}
      </Group>
    </>
  );
}
