// What the screens of runs, workflows and a project's documents read.

import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { nodeKindSchema } from '../run/view.ts';
import { projectInput } from './docs/define-contract.ts';
import { auditCodebase } from './docs/standards.ts';
import { runId, workflowListSchema } from './runs.ts';

const reads = { toolset: 'runs', effect: 'read', access: 'person' } as const;

const outlineSchema = z.array(
  z.object({
    id: z.string(),
    kind: nodeKindSchema,
    /** Whether it stops for a person. */
    asks: z.boolean(),
    dependsOn: z.array(z.string()),
    group: z.string().optional(),
    /** Of a loop or a group. */
    mostRounds: z.number().optional(),
  }),
);

/** A workflow's steps with its includes written out, each after those that it waits for. */
export type Outline = z.infer<typeof outlineSchema>;

const fileLocationSchema = z.enum(['artifacts', 'folder']);

const workflowFileSchema = workflowListSchema.shape.workflows.element.omit({ steps: true }).extend({
  /** Missing for a built-in one. */
  file: z.string().optional(),
  /** The trusted folder that it belongs to. */
  folder: z.string().optional(),
  yaml: z.string(),
  steps: outlineSchema,
  errors: z.array(z.string()),
  /** The numbers of the lines that they point to. */
  errorLines: z.array(z.number()),
  warnings: z.array(z.string()),
});

export type WorkflowFile = z.infer<typeof workflowFileSchema>;

/** A part that cannot be read says why, and costs the others nothing. */
const orProblem = <Value extends z.ZodType>(value: Value) =>
  z.object({ value: value.optional(), problem: z.string().optional() });

export const inspectionContracts = [
  defineContract({
    name: 'get_run_outline',
    internal: true,
    summary: 'What never changes about a run: its steps, and what it was asked.',
    ...reads,
    input: z.object({ run_id: runId }),
    output: z.object({
      steps: outlineSchema,
      arguments: z.string(),
      /** The user's own folder, unless the run was given none. */
      folder: z.string().optional(),
    }),
  }),

  defineContract({
    name: 'read_run_logs',
    internal: true,
    summary: "Read the logs of a run's nodes, each from a byte offset. A call gives at most 1 MB in all.",
    ...reads,
    input: z.object({
      run_id: runId,
      logs: z
        .array(z.object({ node_id: z.string(), from: z.int().min(0).default(0) }))
        .max(5000)
        .describe('`(set-up)` as a `node_id` names the log of the set-up command'),
    }),
    output: z.object({
      /** Those that exist. `from` is 0 if the file has become shorter than the offset that was asked for. */
      logs: z.array(
        z.object({
          nodeId: z.string(),
          path: z.string(),
          text: z.string(),
          from: z.number(),
          to: z.number(),
          size: z.number(),
          modifiedAt: z.string(),
        }),
      ),
    }),
  }),

  defineContract({
    name: 'list_run_files',
    internal: true,
    summary: "List a run's artifacts, and the files of its folder if that was made for it. At most 1,000.",
    ...reads,
    input: z.object({ run_id: runId }),
    output: z.object({
      files: z.array(z.object({ place: fileLocationSchema, name: z.string(), path: z.string(), size: z.number() })),
      more: z.boolean(),
    }),
  }),

  defineContract({
    name: 'read_run_file',
    internal: true,
    summary: 'Read the first 500 kB of a file from list_run_files.',
    ...reads,
    input: z.object({ run_id: runId, place: fileLocationSchema, name: z.string().min(1) }),
    /** `text` is null for a binary file. */
    output: z.object({ text: z.string().nullable(), cut: z.boolean() }),
  }),

  defineContract({
    name: 'browse_workflows',
    internal: true,
    summary: 'Every workflow with its text and its steps, invalid ones and those of trusted folders too.',
    ...reads,
    input: z.object({}),
    output: z.object({ workflows: z.array(workflowFileSchema) }),
  }),

  defineContract({
    name: 'duplicate_workflow',
    internal: true,
    summary: 'Save a copy of a workflow under a new name, in $TARMAC_HOME/workflows and without its schedule.',
    ...reads,
    effect: 'write',
    input: z.object({
      name: z.string().min(1),
      cwd: z.string().min(1).optional().describe('The trusted folder that it belongs to'),
      new_name: z
        .string()
        .trim()
        .regex(/^[a-z\d][\w-]{0,99}$/i, 'must be 1 to 100 letters, digits, hyphens or underscores'),
    }),
    output: z.object({ name: z.string(), file: z.string() }),
  }),

  defineContract({
    name: 'get_project_docs',
    internal: true,
    summary: "The documents, changelog, plans and latest audit of a project's repository. Reads none of its code.",
    ...reads,
    input: z.object({ repo: z.string().min(1).describe("The project's `repo`, as it is written") }),
    output: z.object({
      folder: z.string(),
      /** Missing if the folder is not on this machine. */
      found: z
        .object({
          documents: orProblem(
            z.array(
              z.object({ template: z.string(), path: z.string(), purpose: z.string(), savedAt: z.string().optional() }),
            ),
          ),
          changes: orProblem(
            z.array(
              z.object({
                version: z.string(),
                date: z.string(),
                type: z.string(),
                title: z.string(),
                breaking: z.boolean(),
              }),
            ),
          ),
          plans: orProblem(
            z.array(
              z.object({
                feature: z.string(),
                path: z.string(),
                tasks: z.array(z.object({ id: z.string(), description: z.string(), finished: z.boolean() })),
                problem: z.string().optional(),
              }),
            ),
          ),
          audit: orProblem(
            z.object({
              hasStandards: z.boolean(),
              latest: z
                .object({
                  path: z.string(),
                  savedAt: z.string(),
                  score: z.number().optional(),
                  grade: z.string().optional(),
                  report: z.string(),
                })
                .optional(),
            }),
          ),
        })
        .optional(),
    }),
  }),

  defineContract({
    name: 'audit_repository',
    internal: true,
    summary: 'As audit_codebase, after establish_standards if the repository has no standards yet.',
    ...reads,
    effect: 'write',
    input: z.object(projectInput()),
    output: auditCodebase.output,
  }),
] as const;
