import type { McpActivity } from '../../../shared/operations/settings.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { createPersistedStore } from '../../ui/state/persisted-store.ts';
import { Status } from '../run-status/Status.tsx';
import { SelectSetting, Setting, SettingGroup, Snippet } from './controls.tsx';
import { identifyClient, MCP_CLIENTS, type McpClientId } from './mcp-clients.ts';

const ACCESS = { write: 'Read and write', read: 'Read-only' };
const TITLES = Object.fromEntries(Object.entries(MCP_CLIENTS).map(([id, { title }]) => [id, title]));

const useMcpSetup = createPersistedStore<{ id: McpClientId; access: keyof typeof ACCESS }>('mcp-client', {
  id: 'claude',
  access: 'write',
});

const clientTitle = (name: string) =>
  identifyClient(name) === 'other' ? name : MCP_CLIENTS[identifyClient(name)].title;

const Presence = ({ connected }: { connected: boolean }) =>
  connected ? <Status state="completed" word="Connected" /> : <Status state="completed" word="Connected earlier" />;

const RecentCalls = ({ calls }: Pick<McpActivity, 'calls'>) => (
  <table className="settings-calls">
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
          <td>{clientTitle(client)}</td>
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
  const answer = useOperation('get_mcp_clients', {});
  const { id, access } = useMcpSetup();
  if (!answer.data) return <LoadingOrError {...answer} />;
  const { launch, platform, clients, calls } = answer.data;
  const args = access === 'read' ? [...launch.args, '--read-only'] : launch.args;
  const { how, text } = MCP_CLIENTS[id].setUp({ ...launch, args }, platform);
  const seen = clients.find(({ name }) => identifyClient(name) === id);

  return (
    <>
      <div>
        <SelectSetting<string>
          label="Client"
          hint="An assistant that should see your projects and actions."
          options={TITLES}
          value={id}
          onSave={(chosen) => useMcpSetup.setState({ id: chosen as McpClientId })}
        />
        <SelectSetting
          label="Access"
          hint="Part of what you copy below. No client can ever answer an approval."
          options={ACCESS}
          value={access}
          onSave={(chosen) => useMcpSetup.setState({ access: chosen })}
        />
        <div className="settings-form">
          <p>{how}</p>
          <Snippet text={text} />
          <p role="status">
            {seen ? <Presence {...seen} /> : <Status state="pending" word="Waiting for a connection" />}
          </p>
        </div>
      </div>
      {clients.length > 0 && (
        <SettingGroup title="Clients since Tarmac started">
          {clients.map(({ name, readOnly, connected }) => (
            <Setting key={name} label={clientTitle(name)} hint={readOnly ? ACCESS.read : ACCESS.write}>
              <Presence connected={connected} />
            </Setting>
          ))}
        </SettingGroup>
      )}
      <SettingGroup title="Recent calls" hint={calls.length === 0 && 'None since Tarmac started.'}>
        {calls.length > 0 && <RecentCalls calls={calls} />}
      </SettingGroup>
    </>
  );
}
