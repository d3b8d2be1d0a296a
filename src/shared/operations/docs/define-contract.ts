// What the docs contracts share: text and JSON results, the format of errors, and common arguments.
import { z } from 'zod';
import { type Contract, defineContract } from '../../contracts/contract.ts';
import type { ErrorCode, Failure } from '../../errors.ts';

const ERROR_STYLES: Partial<Record<ErrorCode, [opening: string, hint: string]>> = {
  invalid_input: ['Invalid input: ', 'Correct that argument and call the tool again.'],
  too_large: ['Invalid input: ', 'Make it smaller, and call the tool again.'],
  not_found: ['', 'Check the name, and that project_path is the root of the project.'],
  malformed_json: ['Malformed JSON: ', 'Mend the JSON at that place, or restore the file from version control.'],
  validation_failed: ['Changelog validation failed: ', 'Mend that field of the changelog, then try again.'],
  encoding_error: ['Encoding error: ', 'Save the file as UTF-8.'],
  permission_denied: ['Permission denied: ', 'Allow the access, or work in a folder that allows it.'],
  io_error: ['File operation failed: ', 'Check that path and the free space on its disk, then try again.'],
};

function formatError({ code, message, hint }: Failure): string {
  if (code === 'check_failed') return message;
  const [opening, defaultHint] = ERROR_STYLES[code] ?? [
    'Error: ',
    'Try again. If it fails again, report it with this text.',
  ];
  // zod and the registry put the same openings on their own messages.
  const detail = message.replace(new RegExp(`(?<=^|: )${opening}`, 'g'), '').replace(/\s*[\r\n]\s*/g, ' ');
  return `❌ ${opening}${detail}\n\n💡 ${hint ?? defaultHint}`;
}

/** The schemas are built on demand, since every call of any tool loads all the contracts. */
interface ToolDefinition<Name, Input, Output>
  extends Pick<Contract, 'summary' | 'effect' | 'destructive' | 'openWorld'> {
  name: Name;
  input(): Input;
  output(): Output;
}

type Shape = z.ZodRawShape;

function defineDocsContract<Name extends string, Input extends Shape, Output extends Shape>(
  { input, output, ...facts }: ToolDefinition<Name, Input, Output>,
  formatters?: Pick<Contract, 'text' | 'structured'>,
) {
  let inputSchema: z.ZodObject<Input> | undefined;
  return defineContract<Name, z.ZodObject<Input>, z.ZodObject<Output>>({
    ...facts,
    ...formatters,
    toolset: 'docs',
    errorText: formatError,
    get input() {
      inputSchema ??= z.object(input());
      return inputSchema;
    },
    get output() {
      return z.object(output());
    },
  });
}

export const defineJsonContract = <const Name extends string, Input extends Shape, Output extends Shape>(
  definition: ToolDefinition<Name, Input, Output>,
) => defineDocsContract(definition);

/** For a tool that returns its result twice: as `text` for a model, and as the other fields for a program. */
export const defineTextContract = <const Name extends string, Input extends Shape, Output extends Shape>(
  definition: ToolDefinition<Name, Input, Output>,
) =>
  defineDocsContract(
    { ...definition, output: () => ({ ...definition.output(), text: z.string() }) },
    {
      text: ({ text }: { text: string }) => text,
      structured: ({ text: _text, ...fields }: { text: string }) => fields,
    },
  );

/** Free text, which is not trimmed. */
export const nonBlankText = (description: string) => z.string().regex(/\S/, 'is blank').describe(description);

export const pathArgument = (description: string) => nonBlankText(description).max(1000);

export const projectInput = () => ({ project_path: pathArgument("The project's folder, as an absolute path") });

export const featureName = () =>
  z
    .string()
    .regex(/^[\w-]{1,100}$/, 'must be 1 to 100 letters, digits, hyphens or underscores')
    .describe('Names the folder below coderef/working');

export const writeFlag = (description: string) => z.boolean().default(false).describe(description);

/** A choice of several values, where `all` stands for every one. */
export const multipleChoice = (values: readonly string[], description: string) =>
  z
    .array(z.enum([...values, 'all']))
    .min(1)
    .default(['all'])
    .describe(description);

export const isChosen = (choice: readonly string[], value: string): boolean =>
  choice.includes('all') || choice.includes(value);

export const depthArgument = (description: string) =>
  z.enum(['quick', 'standard', 'deep']).default('standard').describe(description);
