import fs from 'node:fs';
import path from 'node:path';
import { isInlineScript } from '../../../../shared/run/kinds/descriptors.ts';
import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getOptions } from '../../../../shared/run/kinds/node.ts';
import { digest } from '../../../platform/files/digest.ts';
import { isFolder } from '../../../platform/files/read.ts';
import { removeTree } from '../../../platform/files/remove-tree.ts';
import { runProcess, toNodeResult } from '../../engine/execution/process.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { INSTALL_ADVICE } from '../../format/inspection/inspection.ts';
import { findScript } from '../../format/loading/commands-and-scripts.ts';
import { getOwnFolders } from '../../format/loading/search-paths.ts';
import { parseJavaScript } from '../../format/quoting/javascript.ts';
import { PYTHON_JSON, parsePython } from '../../format/quoting/python.ts';
import { fillScript, fitsInArgument, ProcessInputs } from '../scripts/process-inputs.ts';

export function runScript(
  { script, runtime = 'bun', deps = [] }: ParsedNode<'script'>,
  context: NodeContext,
): Promise<NodeResult> {
  const { scripts } = getOwnFolders(context.vertex.source.packageFolder, context.log.record.places);
  const file = isInlineScript(script) ? undefined : findScript(script, runtime, scripts);
  return ProcessInputs.use(context, async (inputs) => {
    const { env } = inputs.environment();
    let args: string[];
    if (runtime === 'uv') {
      args = [
        'run',
        ...deps.flatMap((dep) => ['--with', dep]),
        ...(file ? [file] : ['python', '-c', inlinePython(script, context, inputs)]),
      ];
    } else {
      args = ['--no-env-file', ...(file ? ['run', file] : inlineJavaScript(script, context, inputs))];
      if (deps.length > 0)
        env.NODE_PATH = [await installForBun(deps, context), env.NODE_PATH].filter(Boolean).join(path.delimiter);
    }
    return toNodeResult(await inputs.run({ command: runtime, args, env, advice: INSTALL_ADVICE[runtime] }), context);
  });
}

/** An `import` would rule out `module.exports`, and a script may declare a `require` or a `process` of its own. */
const LOAD_READER = "const _tarmac_read = globalThis.process.getBuiltinModule('node:fs').readFileSync; ";

function inlineJavaScript(script: string, context: NodeContext, inputs: ProcessInputs): string[] {
  const { code, values } = fillScript(parseJavaScript(script), context.values());
  const loads = [...values].map(
    ([variable, value]) =>
      `const ${variable} = _tarmac_read(${JSON.stringify(inputs.write(variable, value))}, 'utf8'); `,
  );
  const whole = loads.length > 0 ? `${LOAD_READER}${loads.join('')}${code}` : code;
  return fitsInArgument(whole) ? ['-e', whole] : ['run', inputs.write('script.ts', whole)];
}

function inlinePython(script: string, context: NodeContext, inputs: ProcessInputs): string {
  const { code, values } = fillScript(parsePython(script), context.values());
  if (values.size === 0 && fitsInArgument(code)) return code;
  const read = (name: string, text: string) =>
    `open(${JSON.stringify(inputs.write(name, text))}, 'rb').read().decode()`;
  const loads = [...values].map(([variable, value]) => `${variable} = ${read(variable, value)}`);
  // The script is compiled apart, so that its line numbers stay true and it may begin with `from __future__`.
  return [
    `from json import loads as ${PYTHON_JSON}`,
    ...loads,
    `exec(compile(${read('script.py', code)}, '<script>', 'exec'))`,
  ].join('\n');
}

/** Installs packages into a cache, once for each set of them, and returns its `node_modules`. */
async function installForBun(deps: string[], context: NodeContext): Promise<string> {
  const { workspace, log } = context;
  const packages = deps.map((dep) => (dep.startsWith('.') ? path.resolve(log.record.cwd, dep) : dep)).sort();
  const cache = path.join(workspace.home.folder('cache', 'bun'), digest(JSON.stringify(packages)));
  if (!isFolder(cache)) {
    // Renamed into place when whole, so that neither a crash nor a second run ever sees half an install.
    const cwd = fs.mkdtempSync(`${cache}-`);
    try {
      fs.writeFileSync(path.join(cwd, 'package.json'), '{}');
      const install = {
        command: 'bun',
        args: ['add', ...packages],
        env: workspace.env,
        cwd,
        advice: INSTALL_ADVICE.bun,
        timeoutMs: getOptions(context.vertex.node).timeout,
      };
      const { failure } = await runProcess(install, context);
      if (failure) throw failure;
      fs.renameSync(cwd, cache);
    } catch (error) {
      await removeTree(cwd);
      if (!isFolder(cache)) throw error;
    }
  }
  return path.join(cache, 'node_modules');
}
