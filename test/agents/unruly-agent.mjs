// An agent that opens a session properly and then does what its prompt names.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';

const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const update = (fields) => line({ method: 'session/update', params: { sessionId: 's', update: fields } });
const chunk = (text, sessionUpdate = 'agent_message_chunk') =>
  update({ sessionUpdate, content: { type: 'text', text } });
const question = (id) =>
  line({
    id: `q${id}`,
    method: 'session/request_permission',
    params: {
      sessionId: 's',
      toolCall: { toolCallId: 'c' },
      options: [{ optionId: 'y', name: 'Yes', kind: 'allow_once' }],
    },
  });
const say = (text) => process.stdout.write(text);

let count = 0;
function flood(next, stream = process.stdout) {
  stream.write(next(), () => setImmediate(flood, next, stream));
}
const many = (next) => () => Array.from({ length: 500 }, () => next(count++)).join('');
const BIG = 'x'.repeat(1 << 20);

const acts = {
  hang() {},
  die: () => process.stderr.write('out of memory', () => process.kill(process.pid, 'SIGKILL')),
  'close stdout': () => fs.closeSync(1),
  'junk and exit': () => process.stdout.write('<html>Bad gateway</html>\n', () => process.exit(0)),
  'junk and hang': () => say('Enter your name:\n'),
  text: () => flood(() => chunk(BIG)),
  thoughts: () => flood(() => chunk('.', 'agent_thought_chunk').repeat(500)),
  stderr: () => flood(() => BIG, process.stderr),
  line: () => flood(() => BIG),
  junk: () => flood(many(() => 'not json\n')),
  'stray answers': () => flood(many((id) => line({ id: `x${id}`, result: {} }))),
  'tool calls': () => flood(many((id) => update({ sessionUpdate: 'tool_call', toolCallId: `${id}`, title: 'ls' }))),
  'questions at once': () => flood(many(question)),
  'questions in turn': () => say(question(count++)),
  noise(id) {
    const odd = [
      update({ sessionUpdate: 'from_the_future' }),
      update(null),
      line({ method: '_own/news' }),
      '[1]\n\0\n\n',
    ];
    say(
      `Loading…\r\n${odd.join('')}${chunk('Fine').replace('\n', '\r\n')}${line({ id, result: { stopReason: 'end_turn' } })}`,
    );
  },
};

const results = { initialize: { protocolVersion: 1 }, 'session/new': { sessionId: 's' } };
let act;

// It heeds neither the end of its input nor SIGTERM, and has a child that would outlive it.
process.on('SIGTERM', () => {});
process.stdout.on('error', () => {});
setInterval(() => {}, 60_000);
fs.appendFileSync('pids', `${process.pid}\n${spawn('sleep', ['600'], { stdio: 'ignore' }).pid}\n`);

readline.createInterface({ input: process.stdin }).on('line', (text) => {
  const { id, method, params } = JSON.parse(text);
  if (method === 'session/prompt') {
    act = params.prompt[0].text;
    acts[act](id);
  } else if (results[method]) say(line({ id, result: results[method] }));
  else if (!method && act === 'questions in turn') acts[act]();
});
