// How values reach a process: in files and in its environment, never in its code.

import fs from 'node:fs';
import path from 'node:path';
import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { getOptions } from '../../../../shared/run/kinds/node.ts';
import { writeLongText } from '../../../platform/files/long-text.ts';
import { removeTree } from '../../../platform/files/remove-tree.ts';
import { IS_WINDOWS } from '../../../platform/system/os.ts';
import { type ProcessExit, type ProgramSpec, runProcess } from '../../engine/execution/process.ts';
import type { NodeContext } from '../../engine/ports/node-runner.ts';
import type { ReadValue } from '../../engine/scheduling/values.ts';
import { toText } from '../../format/definition/inputs.ts';
import type { ScriptParts } from '../../format/quoting/scanner.ts';
import { toInputVariable, VARIABLES, type Variables } from '../../format/syntax/references.ts';

/** Systems refuse a longer argument or environment variable, so such a value goes through a file. */
const MAX_ARGUMENT_BYTES = IS_WINDOWS ? 30_000 : 100_000;

export interface StoredValue {
  variable: string;
  file: string;
}

export const fitsInArgument = (text: string): boolean =>
  text.length <= MAX_ARGUMENT_BYTES && Buffer.byteLength(text) <= MAX_ARGUMENT_BYTES;

export const stripNuls = (text: string): string => text.replaceAll('\0', '');

/** The script with a variable in place of each reference, and the text that each variable must be given. */
export function fillScript(parts: ScriptParts, read: ReadValue): { code: string; values: Map<string, string> } {
  const variables = new Map<string, string>();
  const values = new Map<string, string>();
  const pieces = parts.map((part) => {
    if (typeof part === 'string') return part;
    const { raw } = part.reference;
    const variable = variables.get(raw) ?? `_tarmac_${variables.size}`;
    const value = values.get(variable) ?? read(part.reference);
    variables.set(raw, variable);
    values.set(variable, value);
    try {
      return part.code(variable, value);
    } catch (error) {
      throw new TarmacError('invalid_input', `${raw} ${messageOf(error)}`);
    }
  });
  return { code: pieces.join(''), values };
}

/** The files that one process is handed. They are removed when it ends. */
export class ProcessInputs {
  readonly #context: NodeContext;
  readonly #files = new Map<string, string>();
  #folder?: string;

  constructor(context: NodeContext) {
    this.#context = context;
  }

  static async use<T>(context: NodeContext, work: (inputs: ProcessInputs) => Promise<T>): Promise<T> {
    const inputs = new ProcessInputs(context);
    try {
      return await work(inputs);
    } finally {
      if (inputs.#folder) await removeTree(inputs.#folder);
    }
  }

  /** Returns the path that the file will have once `run` starts the process. */
  write(name: string, text: string): string {
    this.#folder ??= fs.mkdtempSync(path.join(this.#context.workspace.logs, '.values-'));
    const file = path.join(this.#folder, name);
    this.#files.set(file, text);
    return file;
  }

  async run(program: ProgramSpec): Promise<ProcessExit> {
    for (const [file, text] of this.#files) await writeLongText(file, text);
    return runProcess({ ...program, timeoutMs: getOptions(this.#context.vertex.node).timeout }, this.#context);
  }

  /** A value too long for the environment is left out, and `<NAME>_FILE` names a file that holds it. */
  environment(extra?: Variables): { env: NodeJS.ProcessEnv; oversized: StoredValue[] } {
    const { workspace } = this.#context;
    const scope = this.#context.scope();
    const variables = { ...scope.variables, ...extra };
    const env = { ...workspace.env };
    const oversized: StoredValue[] = [];
    const set = (variable: string, value: string) => {
      const text = stripNuls(value);
      env[variable] = fitsInArgument(text) ? text : undefined;
      if (env[variable] !== undefined) return;
      const file = this.write(variable, text);
      env[`${variable}_FILE`] = file;
      oversized.push({ variable, file });
    };
    for (const name of VARIABLES) set(name, variables[name] ?? '');
    for (const [name, value] of Object.entries(scope.inputs())) set(toInputVariable(name), toText(value));
    return { env, oversized };
  }
}
