// The limits of the doors and of the queue behind them.
import { text } from 'node:stream/consumers';

const MB = 2 ** 20;

const padded = (bytes) => (user) =>
  user.call('list_areas', { padding: 'x'.repeat(bytes) }).catch(({ message }) => ({ ok: false, text: message }));

const crowded = (bytes) => (user) =>
  user
    .call('list_areas', { padding: Array(Math.floor(bytes / 3)).fill([]) })
    .catch(({ message }) => ({ ok: false, text: message }));

function nested(levels) {
  const inputs = `{"a": ${'['.repeat(levels - 2)}${']'.repeat(levels - 2)}}`;
  return (user) => withWorkflow(user, 'true').cli(['call', 'run_workflow', `{"name": "flow", "inputs": ${inputs}}`]);
}

/** Written by hand, since a client could not turn such a value into JSON. */
const nestedMessage = (levels) => async (user) => {
  const server = user.start(['mcp']);
  const padding = '['.repeat(levels - 1) + ']'.repeat(levels - 1);
  server.stdin.end(
    `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list_areas","arguments":{"padding":${padding}}}}\n`,
  );
  const { isError, content } = JSON.parse(await text(server.stdout)).result;
  return { ok: !isError, text: content[0].text };
};

function withWorkflow(user, bash) {
  const flow = { name: 'flow', description: 'A limit', nodes: [{ id: 'a', bash }] };
  user.write({ 'home/workflows/flow.yaml': JSON.stringify(flow) });
  return user;
}

/** The answer to the last of so many calls, or to the first that fails. */
async function repeated(user, times, tool, input) {
  let answer = { ok: true };
  for (let made = 0; made < times && answer.ok; made++) answer = await user.call(tool, input);
  return answer;
}

const asked =
  (input, times = 1) =>
  (user) =>
    repeated(user, times, 'request_approval', { message: 'May I?', ...input });

/** One run is at work, and the others wait for its place. */
const queued = (pending) => (user) => {
  withWorkflow(user, 'sleep 110').configure({ max_concurrent_runs: 1 });
  return repeated(user, pending + 1, 'run_workflow', { name: 'flow' });
};

const printed = (bytes) => async (user) => {
  const started = await withWorkflow(user, `head -c ${bytes} /dev/zero | tr '\\0' x`).call('run_workflow', {
    name: 'flow',
  });
  const { text } = await user.call('get_run', { run_id: JSON.parse(started.text).runId, wait_seconds: 50 });
  return { ok: text.includes('x'.repeat(Math.min(bytes, 20_000))), text };
};

export default [
  { name: 'doors: an MCP message of 16 MB', below: padded(15 * MB), past: padded(64 * MB), refusal: /16 MB/ },
  { name: 'doors: the same, of tiny values', below: crowded(15 * MB), past: crowded(17 * MB), refusal: /16 MB/ },
  { name: 'doors: arguments 256 levels deep', below: nested(256), past: nested(50_000), refusal: /256 levels/ },
  {
    name: 'doors: the same, over MCP',
    below: nestedMessage(256),
    past: nestedMessage(7.5 * MB),
    refusal: /256 levels/,
  },
  {
    name: 'doors: a question of 10,000 characters',
    below: asked({ message: '$'.repeat(10_000) }),
    past: asked({ message: '$'.repeat(10 * MB) }),
    refusal: /10,?000/,
  },
  {
    name: 'doors: its details, of 200,000 characters',
    below: asked({ details: '\n#'.repeat(100_000) }),
    past: asked({ details: 'x'.repeat(200_001) }),
    refusal: /200,?000/,
  },
  {
    name: 'doors: 500 runs that wait for a person',
    below: asked({}, 500),
    past: asked({}, 501),
    refusal: /limit of 500/,
  },
  { name: 'doors: 500 pending runs', below: queued(500), past: queued(501), refusal: /limit of 500/ },
  { name: 'doors: an output of 20 kB in get_run', below: printed(20_000), past: printed(5 * MB), cut: /Cut at 20 kB/ },
];
