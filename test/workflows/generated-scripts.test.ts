// Scripts from a grammar, judged by the real interpreters. With an awkward value for its references, a script must
// print what it prints with a plain word written in their place.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { parseBash } from '../../src/main/workflows/format/quoting/bash.ts';
import { parseJavaScript } from '../../src/main/workflows/format/quoting/javascript.ts';
import { PYTHON_JSON, parsePython } from '../../src/main/workflows/format/quoting/python.ts';
import type { ScriptParts } from '../../src/main/workflows/format/quoting/scanner.ts';
import { fillScript, stripNuls } from '../../src/main/workflows/nodes/scripts/process-inputs.ts';
import { needProgram } from '../support/needs.ts';
import { scratchFolder } from '../support/sandbox.ts';
import { runs } from '../support/seed.ts';
import { BASH_PRELUDE, bashScripts } from './grammars/bash.ts';
import { awkwardValues } from './grammars/grammar.ts';
import { javaScripts } from './grammars/javascript.ts';
import { pythonScripts } from './grammars/python.ts';

/** What the code prints, or undefined if it fails. */
type Interpreter = (
  code: string,
  variables: Record<string, string>,
) => Promise<string | undefined> | string | undefined;

const WORD = 'QZQ';

function agree(
  scripts: fc.Arbitrary<string>,
  parse: (script: string) => ScriptParts,
  interpret: Interpreter,
  { cases, values = awkwardValues }: { cases: number; values?: fc.Arbitrary<string> },
) {
  const property = fc.asyncProperty(scripts, values, async (script, value) => {
    const plain = await interpret(script.replaceAll('$a.output', WORD).replaceAll('$n.output', '2'), {});
    fc.pre(plain !== undefined);
    const given: Record<string, string> = { '$a.output': value, '$n.output': '2' };
    const filled = fillScript(parse(script), ({ raw }) => given[raw] ?? 'taken for a reference');
    const printed = await interpret(filled.code, Object.fromEntries(filled.values));
    expect(printed, filled.code).toBe(plain.split(WORD).join(value));
  });
  return fc.assert(property, { numRuns: runs(cases) });
}

/** One process that answers each line of JSON with a line of hexadecimal. */
function served(command: string, ...args: string[]): Interpreter {
  const child = spawn(command, args, { cwd: scratchFolder().root, stdio: ['pipe', 'pipe', 'ignore'] });
  onTestFinished(() => void child.stdin.end());
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (code, variables) => {
    child.stdin.write(`${JSON.stringify([code, variables])}\n`);
    const { value } = await lines.next();
    return value === 'failed' ? undefined : Buffer.from(value, 'hex').toString();
  };
}

test('bash', () => {
  const cwd = scratchFolder().root;
  const bash: Interpreter = (code, variables) => {
    // Only a checked number may reach arithmetic, so its variable is a trap.
    const trapped = Object.entries(variables).map(([name, value]) => [name, value === '2' ? 'x[$(>pwned)]' : value]);
    const env = { PATH: process.env.PATH, LC_ALL: 'C', ...Object.fromEntries(trapped) };
    const { stdout, stderr, error } = spawnSync('bash', ['-c', BASH_PRELUDE + code], { cwd, env, stdio: ['ignore'] });
    const made = fs.readdirSync(cwd);
    for (const name of made) fs.rmSync(path.join(cwd, name));
    expect(made, code).toEqual([]);
    // Some scripts send bash itself into an endless loop, until its output is too long.
    return error || /^(?!.*here-document at line).+/m.test(String(stderr)) ? undefined : String(stdout);
  };
  const values = awkwardValues.map(stripNuls).filter((value) => !/^(2|[a-f]+)$/.test(value));
  return agree(bashScripts, parseBash, bash, { cases: 300, values });
});

const JAVASCRIPT = `
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const [code, variables] = JSON.parse(line);
  let printed = '';
  const scope = { ...variables, n: 1, é: 1, of: 1, o: { if: Number }, p: (...all) => { printed += all.join('|'); } };
  try {
    new Function(...Object.keys(scope), code)(...Object.values(scope));
    console.log(Buffer.from(printed).toString('hex'));
  } catch { console.log('failed'); }
});`;

test('JavaScript', (context) => {
  needProgram(context, 'bun');
  return agree(javaScripts, parseJavaScript, served('bun', '-e', JAVASCRIPT), { cases: 1000 });
});

const PYTHON = `
import json, sys
for line in sys.stdin.buffer:
    code, variables = json.loads(line)
    printed = []
    try:
        exec(code, {**variables, 'n': 1, 'p': lambda *all: printed.extend(all), '${PYTHON_JSON}': json.loads})
        print('|'.join(printed).encode().hex(), flush=True)
    except Exception:
        print('failed', flush=True)`;

test('Python', (context) => {
  needProgram(context, 'uv');
  return agree(pythonScripts, parsePython, served('uv', 'run', 'python', '-c', PYTHON), { cases: 1000 });
});
