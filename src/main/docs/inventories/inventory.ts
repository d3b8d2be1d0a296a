import type { z } from 'zod';
import type { Contract } from '../../../shared/contracts/contract.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { jsonText } from '../json-file.ts';
import { capped } from '../lists.ts';
import type { Limits } from '../repository/file-set.ts';
import { Repository } from '../repository/repository.ts';
import { projectTool, type Tool, type Visit } from '../tool.ts';

/** The fields of an inventory's file. */
type Findings = { metrics: Record<string, unknown> } & Record<string, unknown>;

/** A tool that replaces `coderef/inventory/<name>.json` with what `take` finds. */
export function inventory<Input extends z.ZodObject<{ project_path: z.ZodString }>>(
  contract: Contract<string, Input, z.ZodType<OutputOf<'api_inventory'>>>,
  name: string,
  take: (input: z.output<Input>, repository: Repository, visit: Visit) => Promise<Findings>,
  limitsOf?: (input: z.output<Input>) => Limits,
): Tool {
  return projectTool(contract, async (input, visit) => {
    const { project, now, exclusively } = visit;
    const repository = new Repository(project, limitsOf?.(input));
    const { metrics, ...fields } = await take(input, repository, visit);
    const { warnings } = repository;
    const manifest_path = `coderef/inventory/${name}.json`;
    const text = jsonText({
      project_name: project.name,
      generated_at: now.toISOString(),
      metrics,
      warnings,
      ...fields,
    });
    await exclusively(() => project.writeMeasurement(manifest_path, text));
    return { success: true as const, manifest_path, metrics, ...metrics, ...capped({ warnings }) };
  });
}

/** Zero where there is no whole. */
export const percent = (part: number, whole: number, decimals = 0): number =>
  whole === 0 ? 0 : Math.round((part / whole) * 10 ** (2 + decimals)) / 10 ** decimals;
