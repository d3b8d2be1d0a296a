import { expect, test } from 'vitest';
import { TurnListener } from './turn-listener.ts';

const OPTIONS = ['allow_always', 'reject_once', 'allow_once'].map((kind) => ({ kind, optionId: `id of ${kind}` }));

function createListener() {
  const received = { text: '', questions: [] as string[] };
  const turn = {
    signal: new AbortController().signal,
    onActivity() {},
    onText(text: string) {
      received.text += text;
    },
    askPermission: async (question: string) => received.questions.push(question) > 0,
  };
  return { received, listener: new TurnListener(turn, { log() {}, warn() {} }) };
}

test('the answer leaves out thoughts, and has a blank line where a tool call came between', () => {
  const { received, listener } = createListener();
  const sendText = (sessionUpdate: string, text: string) =>
    listener.handleUpdate({ sessionUpdate, content: { type: 'text', text } });
  sendText('agent_thought_chunk', 'Hmm');
  sendText('agent_message_chunk', 'Let me ');
  sendText('agent_message_chunk', 'look.');
  listener.handleUpdate({ sessionUpdate: 'tool_call', toolCallId: '1', title: 'ls' });
  sendText('agent_message_chunk', 'Done.');
  expect(received.text).toBe('Let me look.\n\nDone.');
});

test.for([
  [{ command: 'rm -r src' }, 'Tidy up\n\nrm -r src'],
  [{ command: 'Tidy up' }, 'Tidy up'],
  [{ path: 'a.ts' }, 'Tidy up\n\n{\n  "path": "a.ts"\n}'],
  [{ command: 'x'.repeat(30_000) }, expect.stringMatching(/\[10009 more characters are not shown\]$/)],
])('a request shows the input that an earlier update gave, and is allowed once: case %#', async ([rawInput, shown]) => {
  const { received, listener } = createListener();
  listener.handleUpdate({ sessionUpdate: 'tool_call', toolCallId: '1', title: 'Tidy up' });
  listener.handleUpdate({ sessionUpdate: 'tool_call_update', toolCallId: '1', rawInput });
  const { outcome } = await listener.handlePermissionRequest({ toolCall: { toolCallId: '1' }, options: OPTIONS });
  expect([received.questions, outcome.optionId]).toEqual([[shown], 'id of allow_once']);
});
