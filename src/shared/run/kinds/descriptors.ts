// One descriptor for each kind of node. A new kind also needs a runner and an icon, and the compiler asks for both.

import { z } from 'zod';
import type { Template } from './descriptor.ts';
import { defineKind } from './descriptor.ts';
import type { DagNode } from './node.ts';
import type { Repetition } from './value-schemas.ts';
import { approvalConfigSchema, commandName, loopSchema, repetitionSchema } from './value-schemas.ts';

export const AGENT_DEFAULTS = [
  'provider',
  'model',
  'effort',
  'modelReasoningEffort',
  'thinking',
  'fallbackModel',
  'betas',
  'webSearchMode',
  'sandbox',
  'container',
] as const;
export const OWN_AGENT_FIELDS = [
  'systemPrompt',
  'allowed_tools',
  'denied_tools',
  'mcp',
  'maxBudgetUsd',
  'settingSources',
  'skills',
  'agents',
  'hooks',
  'pi',
] as const;
const AGENT_OPTIONS = [...AGENT_DEFAULTS, ...OWN_AGENT_FIELDS, 'output_format', 'idle_timeout'] as const;
const SESSION_OPTIONS = ['context', 'persist_session'] as const;

export interface LoopGroup extends Repetition {
  nodes: DagNode[];
}

const prose = (...texts: (string | undefined)[]): Template[] => texts.map((text) => ({ text, syntax: 'prose' }));

const collectStrings = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : Object.values(typeof value === 'object' ? (value ?? {}) : {}).flatMap(collectStrings);

/** Anything but a bare word is code; a bare word names a file. */
export const isInlineScript = (script: string): boolean => /[\n\r ;(){}&|<>$`"']/.test(script);

/** The templates that a loop or a group reads between two iterations. */
export const listRepetitionTemplates = ({ until_bash, gate_message }: Repetition): Template[] => [
  { text: until_bash, syntax: 'bash' },
  ...prose(gate_message),
];

export const DESCRIPTORS = [
  defineKind('prompt', {
    label: 'Agent',
    noun: 'a prompt',
    description: 'Text to send to an agent',
    schema: () => z.string(),
    options: [...AGENT_OPTIONS, ...SESSION_OPTIONS],
    activity: 'agent',
    retries: 2,
    templates: ({ prompt }) => prose(prompt),
  }),

  defineKind('command', {
    label: 'Agent',
    noun: 'a command',
    description: 'The name of a command file to send to an agent',
    schema: () => commandName(),
    options: [...AGENT_OPTIONS, ...SESSION_OPTIONS, 'with'],
    activity: 'agent',
    retries: 2,
    templates: () => [],
    commandFile: ({ command }) => command,
  }),

  defineKind('bash', {
    label: 'Bash',
    noun: 'a bash node',
    schema: () => z.string(),
    options: ['timeout'],
    activity: 'process',
    retries: 0,
    templates: ({ bash }) => [{ text: bash, syntax: 'bash' }],
  }),

  defineKind('script', {
    label: 'Script',
    noun: 'a script',
    description: 'Code, or the name of a script file',
    schema: () => z.string(),
    options: ['timeout', 'runtime', 'deps', 'with'],
    activity: 'process',
    retries: 0,
    templates: ({ script, runtime }) =>
      isInlineScript(script) ? [{ text: script, syntax: runtime === 'uv' ? 'python' : 'javascript' }] : [],
    check({ runtime }, refuse) {
      if (!runtime) refuse('is required for a script: bun or uv', 'runtime');
    },
  }),

  defineKind('loop', {
    label: 'Loop',
    noun: 'a loop',
    schema: loopSchema,
    options: [...AGENT_OPTIONS, 'timeout'],
    activity: 'agent',
    retries: 'forbidden',
    templates: ({ loop }) => [...prose(loop.prompt), ...listRepetitionTemplates(loop)],
    asksPerson: ({ loop }) => Boolean(loop.interactive),
    commandFile: ({ loop }) => loop.command,
    repetition: ({ loop }) => loop,
  }),

  defineKind('approval', {
    label: 'Asks you',
    noun: 'an approval',
    schema: approvalConfigSchema,
    options: ['idle_timeout'],
    activity: 'person',
    retries: 2,
    templates: ({ approval }) => prose(approval.message, approval.on_reject?.prompt),
    callsAgent: ({ approval }) => approval.on_reject !== undefined,
  }),

  defineKind('cancel', {
    label: 'Ends the run',
    noun: 'a cancel node',
    description: 'Cancel the run, for this reason',
    schema: () => z.string(),
    options: [],
    activity: 'tarmac',
    retries: 0,
    templates: ({ cancel }) => prose(cancel),
  }),

  defineKind('loop_group', {
    label: 'Loop',
    noun: 'a loop',
    schema: (getNodeSchema): z.ZodType<LoopGroup> =>
      z.lazy(() =>
        repetitionSchema()
          .safeExtend({
            nodes: z
              .array(getNodeSchema() as z.ZodType<DagNode>)
              .min(1)
              .describe('Run in each iteration'),
          })
          .refine((group) => group.until ?? group.until_bash, 'needs until or until_bash, or it could never end'),
      ),
    options: [...AGENT_DEFAULTS, 'timeout'],
    activity: 'other nodes',
    retries: 'forbidden',
    // Its `until_bash` and `gate_message` are read from the end of its body, so they are checked with the body.
    templates: () => [],
    asksPerson: ({ loop_group }): boolean => Boolean(loop_group.interactive),
    repetition: ({ loop_group }): Repetition => loop_group,
  }),

  defineKind('include', {
    label: 'Include',
    noun: 'an include',
    description: 'A workflow whose nodes take the place of this one',
    schema: () => z.string(),
    options: ['with'],
    ignores: ['retry', 'always_run', 'output_type'],
    activity: 'other nodes',
    retries: 0,
    takesPlainObjects: true,
    templates: () => [],
    check({ input }, refuse) {
      if (input !== undefined) refuse('is not allowed on an include. Use with', 'input');
    },
  }),

  defineKind('workflow', {
    label: 'Child run',
    noun: 'a child run',
    description: 'A workflow to start as a child run',
    schema: () => z.string(),
    options: ['with', 'input', 'isolation', 'fan_out', 'output_format'],
    activity: 'child runs',
    retries: 'forbidden',
    takesPlainObjects: true,
    templates: ({ fan_out, input }) => prose(fan_out?.items ?? input),
    check({ input, with: bindings, fan_out }, refuse) {
      if (input !== undefined && bindings) refuse('has both input and with, but a child run takes one');
      if (fan_out?.as && Object.hasOwn(bindings ?? {}, fan_out.as)) refuse('is a key of with too', 'fan_out', 'as');
    },
  }),

  defineKind('tool', {
    label: 'Tool',
    noun: 'a tool node',
    description: "One of Tarmac's own tools",
    schema: () => z.string(),
    options: ['args'],
    activity: 'tarmac',
    retries: 0,
    templates: ({ args }) => collectStrings(args).flatMap((text) => prose(text)),
  }),
] as const;

export const NODE_KINDS = DESCRIPTORS.map(({ kind }) => kind);
