// What the `tarmac workflow` commands need beyond the tools. A command trusts the folder that it is typed in, executes
// its run itself without queueing it, and prints outputs in full.
//
// Every `tarmac workflow run` builds these schemas, so the results are only typed, and other contracts are not imported.
import { z } from 'zod';
import { defineContract } from '../contracts/contract.ts';
import { permissionLevelSchema } from '../run/agent-use.ts';
import type { RunEvent } from '../run/events.ts';
import type { RunSummary, RunView } from '../run/view.ts';
import type { Evidence } from './landing.ts';
import type { CleanupResult, WorkflowList, WorkflowValidation } from './runs.ts';

export interface RunWithEvidence {
  run: RunView;
  /** For each gate that waits, if `evidence` was asked for: what led up to it, or why that cannot be read. */
  gates: ({ nodeId: string; message: string } & ({ evidence: Evidence } | { problem: string }))[];
}

const reads = { toolset: 'runs', access: 'terminal', internal: true, effect: 'read' } as const;
const writes = { ...reads, effect: 'write' } as const;

const nothing = z.object({});
const text = z.string();
const optionalText = text.optional();
const flag = z.boolean().optional();

export const terminalContracts = [
  defineContract({
    name: 'start_run_here',
    summary: 'Start a workflow in this process, or with `queue` leave it to a worker.',
    ...writes,
    personOnly: {
      arguments: ['permissions', 'allow_tools', 'allow_unenforced'],
      refusal:
        'Only a person may pass --permissions, --allow-tools or --allow-unenforced, so they are refused from inside a run (TARMAC_RUN_ID is set)',
    },
    input: z.object({
      name: text,
      cwd: text,
      arguments: z.array(text),
      // Pairs, because a record would drop an input called `__proto__` without a word.
      inputs: z.array(z.tuple([text, text])),
      worktree: flag,
      base: optionalText,
      branch: optionalText,
      from: optionalText,
      conversation_id: optionalText,
      permissions: permissionLevelSchema.optional(),
      allow_tools: flag,
      allow_unenforced: flag,
      queue: flag,
    }),
    output: z.custom<{ runId: string }>(),
  }),

  defineContract({
    name: 'follow_run',
    summary:
      'Report each event of a run until it stops. Returns early if it waits for a machine that is away, unless told not to.',
    // It settles a hand-off that no other process has settled.
    ...writes,
    input: z.object({ run_id: text, evidence: flag, wait_if_away: flag }),
    output: z.custom<RunWithEvidence & { awaitsDriver: boolean }>(),
  }),

  defineContract({
    name: 'interrupt_runs',
    summary: 'Stop the runs that this process executes, so that they can be resumed.',
    ...writes,
    input: nothing,
    output: nothing,
  }),

  defineContract({
    name: 'resolve_run_id',
    summary:
      'The id of the run that ends in `ending`. If none does, `ending` itself, which the next call then refuses.',
    ...reads,
    input: z.object({ ending: text }),
    output: z.custom<{ runId: string }>(),
  }),

  defineContract({
    name: 'get_last_event_number',
    summary: 'The number of the latest event of a run or, with `of_root`, of the top-level run that it is part of.',
    ...reads,
    input: z.object({ run_id: text, of_root: flag }),
    output: z.custom<{ runId: string; seq: number }>(),
  }),

  defineContract({
    name: 'get_full_run',
    summary: 'A run with its events, and with outputs that are not cut.',
    ...reads,
    input: z.object({ run_id: text, evidence: flag }),
    output: z.custom<RunWithEvidence & { events: RunEvent[] }>(),
  }),

  defineContract({
    name: 'list_recent_runs',
    summary: 'Every run that has not ended and the latest 20 that have, newest first.',
    ...reads,
    input: nothing,
    output: z.custom<{ runs: RunSummary[] }>(),
  }),

  defineContract({
    name: 'list_workflows_here',
    summary: "As list_workflows, with the folder's own workflows whether or not it is trusted.",
    ...reads,
    input: z.object({ cwd: text }),
    output: z.custom<WorkflowList>(),
  }),

  defineContract({
    name: 'validate_workflows_here',
    summary: "As validate_workflow, with the folder's own workflows whether or not it is trusted.",
    ...reads,
    input: z.object({ cwd: text, name: optionalText }),
    output: z.custom<WorkflowValidation>(),
  }),

  defineContract({
    name: 'delete_old_runs',
    summary: 'As clean_up_runs, and also from inside a run, so that a scheduled workflow can clean up.',
    ...writes,
    destructive: true,
    input: z.object({ days: z.number().min(0) }),
    output: z.custom<CleanupResult>(),
  }),

  defineContract({
    name: 'serve_as_worker',
    summary: 'Take the runs that are queued in a Postgres store, and report on them, until the call is aborted.',
    ...writes,
    input: z.object({ concurrency: z.int().min(1) }),
    output: nothing,
  }),
] as const;
