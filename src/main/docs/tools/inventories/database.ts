import { sum } from '../../../../shared/collections.ts';
import { isChosen } from '../../../../shared/operations/docs/define-contract.ts';
import { databaseInventory } from '../../../../shared/operations/docs/inventories.ts';
import { uniqueSorted } from '../../data/sorting.ts';
import { listSchemas, readPrismaSchemas } from '../../repository/schemas.ts';
import { detectStack } from '../../repository/stack.ts';
import { defineInventoryTool } from './define-inventory.ts';

export const databaseInventoryTool = defineInventoryTool(databaseInventory, 'database', async (input, repository) => {
  const { provider } = await repository.memoize(readPrismaSchemas);
  const drivers = (await repository.memoize(detectStack))('database').map(({ name }) => name.toLowerCase());
  const systems = uniqueSorted([...drivers, ...(provider ? [provider] : [])]);
  const sql = systems.filter((system) => system !== 'mongodb');
  const schemas = (await listSchemas(repository, { migrations: input.include_migrations })).filter(({ type, orm }) => {
    const knownSystem =
      type === 'collection' ? 'mongodb' : (orm === 'prisma' && provider) || (sql.length === 1 && sql[0]);
    return (knownSystem ? [knownSystem] : ['postgresql', 'mysql', 'sqlite']).some((system) =>
      isChosen(input.database_systems, system),
    );
  });
  const tables = schemas.filter(({ type }) => type === 'table').length;
  const metrics = {
    total_schemas: schemas.length,
    sql_tables: tables,
    nosql_collections: schemas.length - tables,
    total_columns: sum(schemas.map(({ columns }) => columns.length)),
  };
  return { metrics, database_systems: systems.filter((system) => isChosen(input.database_systems, system)), schemas };
});
