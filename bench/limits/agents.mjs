// The limits of docs/agents.md.
const MB = 2 ** 20;

/** Runs in a process of its own. Its prompt is a deed and a size. */
async function agent() {
  const { once } = await import('node:events');
  const { createInterface } = await import('node:readline');
  const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
  const update = (fields) => line({ method: 'session/update', params: { sessionId: 's', update: fields } });
  const chunk = (kind, text) => update({ sessionUpdate: `agent_${kind}_chunk`, content: { type: 'text', text } });
  const say = (text) => process.stdout.write(text) || once(process.stdout, 'drain');
  const repeat = async (count, step) => {
    for (let n = 0; n < count; n++) await step(n);
  };
  const waiting = new Map();
  function ask(id, title = 'ls') {
    const options = [{ optionId: 'y', name: 'Yes', kind: 'allow_once' }];
    const params = { sessionId: 's', toolCall: { toolCallId: 'c', title }, options };
    process.stdout.write(line({ id, method: 'session/request_permission', params }));
    return new Promise((resolve) => waiting.set(id, resolve));
  }
  const megabyte = 'x'.repeat(2 ** 20);
  const deeds = {
    answer: (megabytes) => repeat(megabytes, () => say(chunk('message', megabyte))),
    line: (bytes) => say(chunk('thought', 'x'.repeat(bytes))),
    title: (bytes) => ask(1, `mcp${'_'.repeat(bytes)}!`),
    output: (megabytes) => repeat(megabytes, () => say(chunk('thought', megabyte))),
    messages: (count) => repeat(count, (n) => say(chunk(n % 10 ? 'thought' : 'message', '.'))),
    junk: (count) => say('not json\n'.repeat(count)),
    calls: (count) =>
      repeat(count, (n) => say(update({ sessionUpdate: 'tool_call', toolCallId: `${n}`, title: 'ls' }))),
    questions: (count) => repeat(count, ask),
    crowd: (count) => Promise.all(Array.from({ length: count }, (_, n) => ask(n))),
  };
  const results = { initialize: { protocolVersion: 1 }, 'session/new': { sessionId: 's' } };
  process.stdout.on('error', () => process.exit());
  createInterface({ input: process.stdin })
    .on('close', () => process.exit())
    .on('line', async (text) => {
      const { id, method, params } = JSON.parse(text);
      if (method !== 'session/prompt')
        return results[method] ? say(line({ id, result: results[method] })) : waiting.get(id)?.();
      const [deed, size] = params.prompt[0].text.split(' ');
      await deeds[deed](Number(size));
      say(chunk('message', 'Done') + line({ id, result: { stopReason: 'end_turn' } }));
    });
}

const doing = (deed, size) => (user) => {
  const flow = { name: 'flow', description: 'A limit', nodes: [{ id: 'a', prompt: `${deed} ${size}` }] };
  user.write({ 'home/workflows/flow.yaml': JSON.stringify(flow) });
  user.configure({ agents: { a: { command: process.execPath, args: ['-e', `(${agent})()`] } }, default_agent: 'a' });
  // Requests that are allowed unasked are answered too soon to pile up.
  return user.cli(['workflow', 'run', 'flow', ...(deed === 'crowd' && size > 200 ? [] : ['--allow-tools'])]);
};

export default [
  ['an answer of 32 MB', 'answer', 31, 1000, /limit of 32 MB/],
  ['a line of 32 MB', 'line', 32 * MB - 500, 64 * MB, /line of over 32 MB/],
  ["the same, of a call's title", 'title', 32 * MB - 500, 64 * MB, /line of over 32 MB/],
  ['256 MB in a turn', 'output', 255, 1000, /over 256 MB/],
  ['500,000 messages', 'messages', 499_990, 1e6, /over 500000 messages/],
  ['1,000 lines of junk', 'junk', 1000, 1e6, /over 1000 lines/],
  ['10,000 tool calls', 'calls', 10_000, 1e6, /over 10000 tool calls/],
  ['2,000 requests for permission', 'questions', 2000, 1e6, /over 2000 times/],
  ['200 of them at once', 'crowd', 200, 100_000, /over 200 permissions/],
].map(([name, deed, below, past, refusal]) => ({
  name: `agents: ${name}`,
  below: doing(deed, below),
  past: doing(deed, past),
  refusal,
}));
