import { expect, test } from 'vitest';
import { formatLogPart, type LogPart } from '../../../shared/run/log.ts';
import { parseLogEntries } from './entries.ts';

const read = (...parts: LogPart[]) => parseLogEntries('a', parts.map(formatLogPart).join(''));

test("an agent's stderr does not break its sentence, and calls made at once each get their own result", () => {
  const entries = read(
    { kind: 'agent', text: 'Let me **lo' },
    { kind: 'stderr', text: 'debug\n' },
    { kind: 'agent', text: 'ok**.' },
    { kind: 'tool', call: 1, title: 'Read' },
    { kind: 'tool', call: 2, title: 'Search' },
    { kind: 'tool', call: 1, title: 'Read a.ts' },
    { kind: 'result', call: 2, title: 'failed', text: 'None' },
    { kind: 'result', call: 1, title: 'completed', text: 'Text' },
  );
  expect(entries).toMatchObject([
    { kind: 'prose', text: 'Let me **look**.' },
    { kind: 'stderr', text: 'debug\n' },
    { title: 'Read a.ts', result: 'Text', failed: false },
    { title: 'Search', result: 'None', failed: true },
  ]);
});

test('a log with no marks is output, read as a terminal would show it', () => {
  expect(parseLogEntries('a', '\x1b[32mok\x1b[0m\r\n10%\r100%\n', 'the result')).toMatchObject([
    { line: 1, lines: ['ok', '100%'] },
    { line: 3, lines: ['the result'] },
  ]);
});
