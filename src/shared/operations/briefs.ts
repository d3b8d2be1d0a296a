import { z } from 'zod';
import { defineContract } from './contract.ts';

export const briefKindSchema = z.enum(['daily', 'weekly', 'project', 'run']);

const briefSchema = z.object({ kind: briefKindSchema, title: z.string(), path: z.string(), date: z.string() });

export type BriefKind = z.infer<typeof briefKindSchema>;
export type Brief = z.infer<typeof briefSchema>;

export const listBriefs = defineContract({
  name: 'list_briefs',
  summary: "List the briefs saved in the vault, newest first. A hand-off's report is a brief of kind `run`.",
  toolset: 'runs',
  effect: 'read',
  input: z.object({ kind: briefKindSchema.optional() }),
  output: z.object({ briefs: z.array(briefSchema) }),
});

export const readBrief = defineContract({
  name: 'read_brief',
  summary: 'Read a saved brief or report.',
  toolset: 'runs',
  effect: 'read',
  input: z.object({ path: z.string().min(1).describe("A `path` from list_briefs, or a run's `report`") }),
  output: briefSchema.extend({ fields: z.record(z.string(), z.string()), body: z.string() }),
});

export const briefContracts = [listBriefs, readBrief] as const;
