// Conditions and variables for prose, outside a run. None of this makes text safe for a shell.
import { createValueReader, fillParts, type NodeOutput } from '../engine/scheduling/values.ts';
import type { Inputs } from '../format/definition/inputs.ts';
import { evaluateParsedCondition, parseCondition } from '../format/syntax/condition.ts';
import { parseTemplate, type Reference, type Variables } from '../format/syntax/references.ts';

type Outputs = ReadonlyMap<string, NodeOutput>;

const parseSelected = (text: string, wanted: (reference: Reference) => boolean) =>
  parseTemplate(text).map((part) => (typeof part === 'string' || wanted(part) ? part : part.raw));

/** `parsed` is false if a comparison that was reached makes no sense. Throws on a reference that cannot be read. */
export function evaluateCondition(
  text: string,
  outputs: Outputs,
  inputs?: Inputs,
): { result: boolean; parsed: boolean } {
  const { result, problem } = evaluateParsedCondition(
    parseCondition(text),
    createValueReader({ getOutput: (id) => outputs.get(id), inputs }),
  );
  return { result, parsed: problem === undefined };
}

/** Replaces `$ARGUMENTS` and its like, and `$INPUTS.NAME`. Given `outputs`, it replaces those in the same pass. */
export function substituteWorkflowVariables(
  text: string,
  variables: Variables,
  inputs?: Inputs,
  outputs?: Outputs,
): string {
  const { ARGUMENTS, CONTEXT } = variables;
  const read = createValueReader({
    getOutput: (id) => outputs?.get(id),
    inputs,
    variables: { USER_MESSAGE: ARGUMENTS, EXTERNAL_CONTEXT: CONTEXT, ISSUE_CONTEXT: CONTEXT, ...variables },
  });
  return fillParts(
    parseSelected(text, ({ kind }) => kind !== 'output' || outputs !== undefined),
    read,
  );
}

/** Replaces `$ID.output` and `$ID.output.FIELD`. Throws on one that cannot be read. */
export function substituteNodeOutputRefs(text: string, outputs: Outputs): string {
  return fillParts(
    parseSelected(text, ({ kind }) => kind === 'output'),
    createValueReader({ getOutput: (id) => outputs.get(id) }),
  );
}
