import { isChosen } from '../../../../shared/operations/docs/define-contract.ts';
import { configInventory } from '../../../../shared/operations/docs/inventories.ts';
import { uniqueSorted } from '../../data/sorting.ts';
import { getConfigFormat, isLockfile, isTestOrFixture } from '../../formats/file-types.ts';
import { defineInventoryTool } from './define-inventory.ts';

export const configInventoryTool = defineInventoryTool(configInventory, 'config', async (input, repository) => {
  const files = repository.listPaths((file) => {
    const format = getConfigFormat(file);
    return format && isChosen(input.formats, format) && !isLockfile(file) && !isTestOrFixture(file);
  });
  const config_files = [...(await repository.parseInChildren('config', files))].map(
    ([file, { keyCount, sensitiveKeys, data }]) => ({
      file_path: file,
      format: getConfigFormat(file) as string,
      key_count: keyCount,
      sensitive_keys: sensitiveKeys,
      has_sensitive: sensitiveKeys.length > 0,
      config_data: data,
    }),
  );
  const formats = uniqueSorted(config_files.map(({ format }) => format));
  const metrics = {
    total_files: config_files.length,
    sensitive_files: config_files.filter(({ has_sensitive }) => has_sensitive).length,
    formats_detected: formats,
  };
  return { metrics, formats, config_files };
});
