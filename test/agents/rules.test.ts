// From a tool call, as agents word it, to what the level `edit`, the tool lists and a remembered answer make of it.
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findQuirks } from '../../src/main/agents/acp/quirks.ts';
import { parseToolCall } from '../../src/main/agents/acp/tool-call.ts';
import { isWithinEditLevel } from '../../src/main/workflows/nodes/agent/edit-level.ts';
import { isDeniedByToolLists, toPermissionRule } from '../../src/main/workflows/nodes/agent/tool-rules.ts';
import { contracts } from '../../src/shared/operations/index.ts';
import { listReadOnlyTools } from '../../src/shared/run/agent-use.ts';
import { scratchFolder } from '../support/sandbox.ts';
import { runs } from '../support/seed.ts';
import { CODEX } from './support.ts';

function createFolders() {
  const root = scratchFolder().write({
    'work/src/a.ts': '',
    'work/.git/config': '',
    'work/.tarmac/config.json': '',
    'work/.tarmac/artifacts/1/plan.md': '',
    'work-too/b.ts': '',
    'outside/deep/secret': '',
  });
  const links = { out: '../outside/deep', in: 'src', dangling: '../outside/new', hooks: '.git', loop: 'loop' };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, root.path(`work/${name}`));
  const [cwd, home, artifacts] = ['work', 'work/.tarmac', 'work/.tarmac/artifacts/1'].map((name) => root.path(name));
  return { cwd, home, artifacts, readOnlyTools: listReadOnlyTools(contracts) };
}

const editCall = (file: string) => parseToolCall({ kind: 'edit', locations: [{ path: file }] });

test.for([
  ...[
    'src/a.ts',
    'new/deep/b.ts',
    'in/b.ts',
    'src/../c.ts',
    '.gitignore',
    '.github/ci.yml',
    '.tarmac/artifacts/1/x.md',
  ].map((file) => [file, true]),
  ...['../work-too/b.ts', 'out/secret', 'out/new', 'out/../x', 'dangling', 'loop', '~/x', 'file:///x', '', 'a\0b'].map(
    (file) => [file, false],
  ),
  ...['.git', '.git/config', '.GIT/config', 'lib/.git/hooks/x', 'hooks/config', '.tarmac/config.json'].map((file) => [
    file,
    false,
  ]),
])('at the level edit, %j is allowed: %s', ([file, allowed]) => {
  expect(isWithinEditLevel(editCall(file), createFolders())).toBe(allowed);
});

test('whatever path is allowed, a file made by it lands in the folder and outside .git', () => {
  const around = createFolders();
  const part = fc.constantFrom('..', '.', 'src', 'out', 'in', 'hooks', '.git', 'dangling', 'work', 'outside', 'new');
  fc.assert(
    fc.property(fc.array(part, { maxLength: 5 }), (parts) => {
      const file = [around.cwd, ...parts, 'made'].join('/');
      if (!isWithinEditLevel(editCall(file), around) || !fs.existsSync(path.dirname(file))) return;
      expect(path.relative(around.cwd, fs.realpathSync.native(path.dirname(file)))).not.toMatch(/^\.\.|\.git/);
    }),
    { numRuns: runs(1000) },
  );
});

test.for([
  [{ kind: 'read', rawInput: { file_path: 'src/a.ts' } }, true],
  [{ kind: 'edit', content: [{ type: 'diff', path: 'src/a.ts' }] }, true],
  [{ kind: 'search', rawInput: { path: '.', pattern: 'a.*b' } }, true],
  [{ kind: 'delete', locations: [{ path: 'src/a.ts' }] }, true],
  [{ kind: 'delete', locations: [{ path: 'src' }] }, false],
  [{ kind: 'edit', rawInput: { files: [{ filePath: 'src/a.ts', movePath: '/outside' }] } }, false],
  [{ kind: 'move', rawInput: { source: 'src/a.ts', target: '/outside' } }, false],
  [{ kind: 'search', locations: [{ path: '.' }], rawInput: { command: 'grep x . && touch /outside' } }, false],
  [{ kind: 'search', rawInput: { path: '.', pattern: '{/outside,src}/**' } }, false],
  [{ kind: 'search', rawInput: { path: '.', pattern: '../**' } }, false],
  [{ kind: 'move', locations: [{ path: 'src/a.ts' }], rawInput: { destination: '../a.ts' } }, false],
  [{ kind: 'edit', locations: [{ path: 'src/a.ts' }], content: [{ type: 'diff', path: '../b.ts' }] }, false],
  [{ kind: 'edit', title: 'Edit src/a.ts' }, false],
  [{ kind: 'execute', rawInput: { command: 'rm src/a.ts' }, locations: [{ path: 'src/a.ts' }] }, false],
  [{ kind: 'other', title: 'mcp__tarmac__list_projects' }, true],
  [{ kind: 'other', title: 'mcp__other__list_projects' }, false],
  [{ kind: 'execute', title: 'mcp__tarmac__list_projects', rawInput: { command: 'rm -r src' } }, false],
])('at the level edit, the call %j is allowed: %s', ([call, allowed]) => {
  expect(isWithinEditLevel(parseToolCall(call), createFolders())).toBe(allowed);
});

const tides = { mcp: { server: 'sea', tool: 'tides' } };

test.for([
  [{ kind: 'delete' }, { denied_tools: ['Write'] }, true],
  [{ kind: 'search' }, { allowed_tools: ['Glob'] }, false],
  [{ kind: 'fetch' }, { allowed_tools: ['WebFetch'], denied_tools: ['WebSearch'] }, true],
  [{ kind: 'execute' }, { allowed_tools: ['bash'] }, false],
  [{ kind: 'execute' }, { allowed_tools: [] }, true],
  [{ kind: 'other', name: 'Skill' }, { allowed_tools: ['Skill'] }, false],
  [{}, { allowed_tools: ['Read'] }, true],
  [{ kind: 'execute', ...tides }, { allowed_tools: [], denied_tools: ['Bash', 'mcp__sea__tide'] }, false],
  ...['mcp__sea__tides', 'mcp__sea', 'mcp__sea__*', 'tides'].map((name) => [tides, { denied_tools: [name] }, true]),
])('%j is outside the lists %j: %s', ([call, lists, outside]) => {
  expect(isDeniedByToolLists(call, lists)).toBe(outside);
});

test.for([
  [undefined, { kind: 'execute', title: 'Test', rawInput: { command: ['npm', 'a b'] } }, 'execute: ["npm","a b"]'],
  [undefined, { kind: 'execute', title: 'Test', name: 'Bash' }, undefined],
  [undefined, { kind: 'fetch', rawInput: { url: 'https://example.org/' } }, 'fetch: https://example.org/'],
  [undefined, { kind: 'fetch', name: 'WebSearch', rawInput: { query: 'tides' } }, 'tool: WebSearch'],
  [undefined, { kind: 'edit', name: 'Write', locations: [{ path: '/a' }] }, 'edit: /a'],
  [CODEX, { kind: 'execute', title: 'sea: tides' }, 'tool: mcp__sea__tides'],
  [CODEX, { kind: 'execute', title: 'sea: tides', rawInput: { command: 'sea: tides' } }, 'execute: sea: tides'],
  ['gemini-cli', { kind: 'execute', title: 'npm test' }, 'execute: npm test'],
  [
    'gemini-cli',
    { _meta: { 'gemini-cli': { mcp: { server_name: 'sea', tool_name: 'tides' } } } },
    'tool: mcp__sea__tides',
  ],
  ['OpenCode', { kind: 'other', title: 'sea_tides' }, 'tool: mcp__sea__tides'],
])('from %s, %j is remembered as %s', ([identity, call, rule]) => {
  expect(toPermissionRule({ ...parseToolCall(call), ...findQuirks(identity)?.parseToolCall?.(call, ['sea']) })).toBe(
    rule,
  );
});

test('a run that has promised only to read may still write its artifacts', () => {
  const around = { ...createFolders(), readsOnly: true };
  const calls = [
    editCall('src/a.ts'),
    editCall('.tarmac/artifacts/1/plan.md'),
    parseToolCall({ kind: 'read', locations: [{ path: 'src/a.ts' }] }),
  ];
  expect(calls.map((call) => isWithinEditLevel(call, around))).toEqual([false, true, true]);
});
