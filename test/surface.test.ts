// What the manual promises to other programs, a line for each. A release adds lines to surface.txt, and removes none.
import fs from 'node:fs';
import path from 'node:path';
import { parseSync } from 'oxc-parser';
import { expect, test } from 'vitest';
import { z } from 'zod';
import * as library from '../src/main/library.ts';
import { publicContracts } from '../src/shared/operations/index.ts';
import { type Sandbox, sandbox } from './support/sandbox.ts';

const FILE = path.join(import.meta.dirname, 'surface.txt');

/** One line for the tool, which names what it requires, and one for each argument that it does not. */
function toolLines({ name, input }: (typeof publicContracts)[number]) {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input' });
  const optional = Object.keys(properties).filter((key) => !required.includes(key));
  return [`tool ${name}(${required.toSorted().join(', ')})`, ...optional.map((key) => `argument ${name} ${key}`)];
}

async function commandLines(box: Sandbox, words: string[]): Promise<string[]> {
  const { stdout } = await box.cli([...words, '--help']);
  const command = ['command', 'tarmac', ...words].join(' ');
  const flags = [...stdout.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)/gm)].flatMap(([, ...names]) => names);
  const lines = [
    command,
    ...flags.filter((flag) => flag && !/^-(h|-help)$/.test(flag)).map((flag) => `${command} ${flag}`),
  ];
  const below = /^Usage: .*\[command\]$/m.test(stdout) ? stdout.matchAll(/^ {2}([a-z]+)(?: [[<]\S+)* {2}/gm) : [];
  for (const [, name] of below) if (name !== 'help') lines.push(...(await commandLines(box, [...words, name])));
  return lines;
}

async function libraryLines(box: Sandbox) {
  const source = fs.readFileSync(path.join(import.meta.dirname, '../src/main/library.ts'), 'utf8');
  const { staticExports } = parseSync('library.ts', source).module;
  const store = await library.createFsStore(box.root.path('runs'));
  return [
    ...staticExports
      .flatMap(({ entries }) => entries)
      .map((one) => `${one.isType ? 'type' : 'export'} ${one.exportName.name}`),
    ...Object.keys(store).flatMap((name) => (/Workflow|DagNode|^close$/.test(name) ? `store ${name}` : [])),
  ];
}

async function mcpLines(box: Sandbox) {
  const { client } = await box.mcp();
  return [
    ...(await client.listTools()).tools.map(({ name }) => `mcp tool ${name}`),
    ...(await client.listPrompts()).prompts.map(({ name }) => `mcp prompt ${name}`),
    ...(await client.listResources()).resources.map(({ uri }) => `mcp resource ${uri}`),
    ...(await client.listResourceTemplates()).resourceTemplates.map(({ uriTemplate }) => `mcp resource ${uriTemplate}`),
  ];
}

test('every tool, argument, command, flag and export that was released is still there', async () => {
  const box = sandbox();
  const lines = [
    ...publicContracts.flatMap(toolLines),
    ...(await mcpLines(box)),
    ...(await commandLines(box, [])),
    ...(await libraryLines(box)),
  ];
  const released = fs.readFileSync(FILE, 'utf8').split('\n').filter(Boolean);
  expect(released.filter((line) => !lines.includes(line))).toEqual([]);
  await expect(`${lines.sort().join('\n')}\n`).toMatchFileSnapshot(FILE);
});
