import { expect, test } from 'vitest';
import { firstFencedBlock, parseJson } from './json.ts';

const JSON_TEXT = '{"a": "```"}';

test.for([
  `\uFEFF${JSON_TEXT}`,
  `Here:\n\`\`\`json\n${JSON_TEXT}\n\`\`\``,
  `1. Here:\n   \`\`\`json\n   ${JSON_TEXT}\n   \`\`\`\n\n\`\`\`sh\nls\n\`\`\``,
  `\`\`\`\`json\r\n${JSON_TEXT}\r\n\`\`\`\``,
  `~~~json\n${JSON_TEXT}\n~~~`,
  `\`\`\` json\n${JSON_TEXT}\n\`\`\``,
])('%j holds the object', (text) => {
  expect(parseJson(text) ?? parseJson(firstFencedBlock(text))).toEqual({ a: '```' });
});
