import type { z } from 'zod';
import type { Contract } from '../../../../shared/contracts/contract.ts';
import type { OutputOf } from '../../../../shared/operations/index.ts';
import { formatJson } from '../../project/json-file.ts';
import type { FileSetOptions } from '../../repository/file-set.ts';
import { Repository } from '../../repository/repository.ts';
import { type DocsTool, defineProjectTool, type ProjectContext } from '../runtime/define-tool.ts';
import { truncateLists } from '../runtime/truncate.ts';

/** The fields of an inventory's file. */
type InventoryFields = { metrics: Record<string, unknown> } & Record<string, unknown>;

/** Defines a tool that saves what `collect` finds as `coderef/inventory/<name>.json`. */
export function defineInventoryTool<Name extends string, Input extends z.ZodObject<{ project_path: z.ZodString }>>(
  contract: Contract<Name, Input, z.ZodType<OutputOf<'api_inventory'>>>,
  name: string,
  collect: (input: z.output<Input>, repository: Repository, context: ProjectContext) => Promise<InventoryFields>,
  getFileSetOptions?: (input: z.output<Input>) => FileSetOptions,
): DocsTool<Name> {
  return defineProjectTool(contract, async (input, context) => {
    const { project, now, withWriteLock } = context;
    const repository = new Repository(project, getFileSetOptions?.(input));
    const { metrics, ...fields } = await collect(input, repository, context);
    const { warnings } = repository;
    const manifest_path = `coderef/inventory/${name}.json`;
    const text = formatJson({
      project_name: project.name,
      generated_at: now.toISOString(),
      metrics,
      warnings,
      ...fields,
    });
    await withWriteLock(() => project.writeGeneratedJson(manifest_path, text));
    return { success: true as const, manifest_path, metrics, ...metrics, ...truncateLists({ warnings }) };
  });
}

/** Zero if `whole` is zero. */
export const percent = (part: number, whole: number, decimals = 0): number =>
  whole === 0 ? 0 : Math.round((part / whole) * 10 ** (2 + decimals)) / 10 ** decimals;
