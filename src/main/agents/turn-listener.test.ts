import { expect, test } from 'vitest';
import { TurnListener } from './turn-listener.ts';

const OPTIONS = ['allow_always', 'reject_once', 'allow_once'].map((kind) => ({ kind, optionId: `id of ${kind}` }));

function listening() {
  const heard = { text: '', questions: [] as string[] };
  const turn = {
    signal: new AbortController().signal,
    onActivity() {},
    onText(text: string) {
      heard.text += text;
    },
    askPermission: async (question: string) => heard.questions.push(question) > 0,
  };
  return { heard, listener: new TurnListener(turn, { log() {}, warn() {} }) };
}

test('the answer leaves out thoughts, and has a blank line where a tool call came between', () => {
  const { heard, listener } = listening();
  const say = (sessionUpdate: string, text: string) =>
    listener.hear({ sessionUpdate, content: { type: 'text', text } });
  say('agent_thought_chunk', 'Hmm');
  say('agent_message_chunk', 'Let me ');
  say('agent_message_chunk', 'look.');
  listener.hear({ sessionUpdate: 'tool_call', toolCallId: '1', title: 'ls' });
  say('agent_message_chunk', 'Done.');
  expect(heard.text).toBe('Let me look.\n\nDone.');
});

test.for([
  [{ command: 'rm -r src' }, 'Tidy up\n\nrm -r src'],
  [{ command: 'Tidy up' }, 'Tidy up'],
  [{ path: 'a.ts' }, 'Tidy up\n\n{\n  "path": "a.ts"\n}'],
  [{ command: 'x'.repeat(30_000) }, expect.stringMatching(/\[10009 more characters are not shown\]$/)],
])('a request shows the input that an earlier update gave, and is allowed once: case %#', async ([rawInput, shown]) => {
  const { heard, listener } = listening();
  listener.hear({ sessionUpdate: 'tool_call', toolCallId: '1', title: 'Tidy up' });
  listener.hear({ sessionUpdate: 'tool_call_update', toolCallId: '1', rawInput });
  const { outcome } = await listener.decide({ toolCall: { toolCallId: '1' }, options: OPTIONS });
  expect([heard.questions, outcome.optionId]).toEqual([[shown], 'id of allow_once']);
});
