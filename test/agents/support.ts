import { libraryBox } from '../support/workflows.ts';

export const CLAUDE = '@agentclientprotocol/claude-agent-acp';
export const CODEX = '@agentclientprotocol/codex-acp';

export const selectOption = (category: string, values: string[]) => ({
  id: `id of ${category}`,
  name: category,
  type: 'select',
  category,
  currentValue: values[0],
  options: values.map((value) => ({ value, name: value })),
});

export const modes = (...ids: string[]) => ({
  currentModeId: ids[0],
  availableModes: ids.map((id) => ({ id, name: id })),
});

export const costUpdate = (amount: number) => ({
  sessionUpdate: 'usage_update',
  used: 9,
  size: 99,
  cost: { amount, currency: 'USD' },
});

interface AgentScript {
  /** Its `agentInfo.name`. */
  name?: string;
  capabilities?: object;
  /** Laid over the result of each way to open a session. */
  session?: object;
  results?: object;
  errors?: object;
  env?: string[];
  replies?: object[];
}

/** The scripted agent in the role of a particular one, with a record of all that it is sent. */
export async function createScriptedAgentBox({
  name = 'scripted',
  capabilities,
  session,
  results,
  ...script
}: AgentScript = {}) {
  const box = await libraryBox();
  const opening = ['new', 'resume', 'load', 'fork'].map((way) => [`session/${way}`, session]);
  const initialize = { agentInfo: { name, version: '1' }, agentCapabilities: capabilities };
  box.root.write({
    'wire.jsonl': '',
    'agent.json': JSON.stringify({
      log: box.root.path('agent.jsonl'),
      wire: box.root.path('wire.jsonl'),
      results: { initialize, ...Object.fromEntries(opening), ...results },
      ...script,
    }),
  });
  const sent = (method = /./) =>
    box.root
      .read('wire.jsonl')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter((entry) => method.test(entry.method));
  return { ...box, sent };
}

/** Nodes that run one after another, and so share a session. */
export const chainNodes = (...nodes: object[]) =>
  nodes.map((node, index) => ({
    id: `n${index}`,
    prompt: `p${index}`,
    depends_on: index ? [`n${index - 1}`] : [],
    ...node,
  }));
