import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compactJson, findFencedBlock, parseJson, parseOutput } from './json.ts';

const JSON_TEXT = '{"a": "```"}';

test.for([
  `\uFEFF${JSON_TEXT}`,
  `Here:\n\`\`\`json\n${JSON_TEXT}\n\`\`\``,
  `1. Here:\n   \`\`\`json\n   ${JSON_TEXT}\n   \`\`\`\n\n\`\`\`sh\nls\n\`\`\``,
  `\`\`\`\`json\r\n${JSON_TEXT}\r\n\`\`\`\``,
  `~~~json\n${JSON_TEXT}\n~~~`,
  `\`\`\` json\n${JSON_TEXT}\n\`\`\``,
  `Result\n~~~~~~\n\`\`\`json\n${JSON_TEXT}\n\`\`\`\nNotes\n~~~~~\n`,
])('%j holds the object', (text) => {
  expect(parseJson(text) ?? parseJson(findFencedBlock(text))).toEqual({ a: '```' });
});

test('a long integer keeps its digits, and nothing beside it changes', () => {
  const id = '1234567890123456789';
  const property = fc.property(fc.string({ unit: fc.constantFrom('"', '\\', ' ', id) }), (text) => {
    const json = `{ "a": ${JSON.stringify(text)},\n "b": [-${id}, 0.${id}, 1000000000000000] }`;
    expect(parseOutput(json)).toEqual({ a: text, b: [`-${id}`, Number(`0.${id}`), 1e15] });
    expect(compactJson(json)).toBe(`{"a":${JSON.stringify(text)},"b":[-${id},0.${id},1000000000000000]}`);
  });
  fc.assert(property);
});
