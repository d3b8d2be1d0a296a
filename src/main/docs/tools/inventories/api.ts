import { isChosen } from '../../../../shared/operations/docs/define-contract.ts';
import { apiInventory } from '../../../../shared/operations/docs/inventories.ts';
import { uniqueSorted } from '../../data/sorting.ts';
import { listEndpoints } from '../../repository/endpoints.ts';
import { defineInventoryTool, percent } from './define-inventory.ts';

export const apiInventoryTool = defineInventoryTool(apiInventory, 'api', async (input, repository) => {
  const all = await listEndpoints(repository, { graphql: input.include_graphql, openApi: input.scan_documentation });
  const endpoints = all.filter(({ framework }) => isChosen(input.frameworks, framework));
  const frameworks = uniqueSorted(endpoints.map(({ framework }) => framework));
  const documented = endpoints.filter((endpoint) => endpoint.documented).length;
  const metrics = {
    total_endpoints: endpoints.length,
    documented_endpoints: documented,
    documentation_coverage: percent(documented, endpoints.length, 2),
    frameworks_detected: frameworks,
  };
  return { metrics, frameworks, endpoints };
});
