import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { shellQuote } from '../../../../shared/shell-quote.ts';
import { IS_WINDOWS } from '../../../platform/system/os.ts';
import { type ProcessExit, toNodeResult } from '../../engine/execution/process.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { parseBash } from '../../format/quoting/bash.ts';
import type { Variables } from '../../format/syntax/references.ts';
import { fillScript, fitsInArgument, ProcessInputs, stripNuls } from '../scripts/process-inputs.ts';

const INSTALL_ADVICE = 'Install bash; on Windows it comes with Git for Windows.';
const STREAM_ADVICE = '\nA program can open /dev/stdout only behind a pipe. Add `| cat` to its command.';

const NAMES_A_STREAM = /\/dev\/std(out|err)|\/fd\/[12]\b/;
// Opened by name, a socket (Node's stdout) fails on Linux and a file (our stderr) is emptied, so real pipes go in front.
// The first `cat` holds stdout, whose end we wait for. A new bash runs the script, or its `wait` would wait for them.
const BEHIND_PIPES = 'exec 2> >(cat 3>&1 >&2) > >(cat); exec -a bash "$BASH" -c -- "$0"';

/** Throws what running the script would, if one of its references cannot be read. */
export const checkBashReferences = (script: string, { values }: NodeContext): void =>
  void fillScript(parseBash(script), values());

export function execBash(script: string, context: NodeContext, extra?: Variables): Promise<ProcessExit> {
  const { code, values } = fillScript(parseBash(script), context.values(extra));
  return ProcessInputs.use(context, (inputs) => {
    const { env, oversized } = inputs.environment(extra);
    const stored = [...values].map(([variable, value]) => ({
      variable,
      file: inputs.write(variable, stripNuls(value)),
    }));
    // `read` keeps final newlines, as `$(<file)` would not. It reports the end of the file as a failure, hence the `:`.
    const preamble = [...stored, ...oversized].map(
      ({ variable, file }) => `IFS= read -r -d '' ${variable} <${shellQuote(file)} || :; `,
    );
    // All on the script's first line, so that bash's line numbers stay true.
    const fullScript = preamble.join('') + code;
    // Windows has one string for all arguments, whose quoting bash does not read as Node writes it.
    const argument =
      !IS_WINDOWS && fitsInArgument(fullScript)
        ? fullScript
        : `eval "$(<${shellQuote(inputs.write('script.sh', fullScript))})"`;
    const args = NAMES_A_STREAM.test(code) ? ['-c', BEHIND_PIPES, argument] : ['-c', '--', argument];
    return inputs.run({ command: 'bash', file: context.workspace.bash, args, env, advice: INSTALL_ADVICE });
  });
}

export async function runBash({ bash }: ParsedNode<'bash'>, context: NodeContext): Promise<NodeResult> {
  const exit = await execBash(bash, context);
  if (exit.failure?.message.includes('/dev/stdout: No such device')) exit.failure.message += STREAM_ADVICE;
  return toNodeResult(exit, context);
}
