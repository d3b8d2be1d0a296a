import { z } from 'zod';
import type { FileWarning } from '../../docs/facts.ts';
import { MB } from '../../limits.ts';
import { defineJsonContract, depthArgument, multipleChoice, projectInput } from './define-contract.ts';

/** Each metric is also repeated at the top level. */
const output = () => ({
  success: z.literal(true),
  manifest_path: z.string(),
  metrics: z.looseObject({}),
  warnings: z.array(z.custom<FileWarning>()),
});

const flag = (defaultValue: boolean, description: string) => z.boolean().default(defaultValue).describe(description);

export const inventoryManifest = defineJsonContract({
  name: 'inventory_manifest',
  summary: "List a project's files with their size, category, risk and imports, in coderef/inventory/manifest.json.",
  effect: 'write',
  input: () => ({
    ...projectInput(),
    analysis_depth: depthArgument('quick leaves out imports'),
    exclude_dirs: z.array(z.string()).default([]).describe('More folder names to skip'),
    max_file_size: z
      .int()
      .min(0)
      .default(10 * MB)
      .describe('In bytes'),
  }),
  output,
});

export const dependencyInventory = defineJsonContract({
  name: 'dependency_inventory',
  summary: 'List the dependencies of every package, in coderef/inventory/dependencies.json.',
  effect: 'write',
  openWorld: true,
  input: () => ({
    ...projectInput(),
    ecosystems: multipleChoice(['npm', 'pip', 'cargo', 'composer'], 'Which to list'),
    include_transitive: flag(false, 'Also list what the lockfiles add'),
    scan_security: flag(false, 'Send their names and locked versions to the OSV database, to find vulnerabilities'),
  }),
  output,
});

export const apiInventory = defineJsonContract({
  name: 'api_inventory',
  summary: 'List the HTTP endpoints, and which are documented, in coderef/inventory/api.json.',
  effect: 'write',
  input: () => ({
    ...projectInput(),
    frameworks: multipleChoice(['fastapi', 'flask', 'express', 'graphql', 'hono', 'fastify'], 'Which to list'),
    include_graphql: flag(false, 'Also list the fields of Query and Mutation in .graphql files'),
    scan_documentation: flag(true, 'Count an operation in an OpenAPI file as documentation'),
  }),
  output,
});

export const databaseInventory = defineJsonContract({
  name: 'database_inventory',
  summary: 'List the tables and collections, from models and migrations, in coderef/inventory/database.json.',
  effect: 'write',
  input: () => ({
    ...projectInput(),
    database_systems: multipleChoice(['postgresql', 'mysql', 'mongodb', 'sqlite'], 'Which to list'),
    include_migrations: flag(true, 'Also read SQL, Alembic and Knex migrations'),
  }),
  output,
});

export const configInventory = defineJsonContract({
  name: 'config_inventory',
  summary: 'List the config files, with their secrets redacted, in coderef/inventory/config.json.',
  effect: 'write',
  input: () => ({
    ...projectInput(),
    formats: multipleChoice(['json', 'yaml', 'toml', 'ini', 'env'], 'Which to list'),
    mask_sensitive: flag(true, 'Changes nothing: secrets are always redacted'),
  }),
  output,
});

export const testInventory = defineJsonContract({
  name: 'test_inventory',
  summary: 'List the tests, the files that have none, and any coverage, in coderef/inventory/tests.json.',
  effect: 'write',
  input: () => ({
    ...projectInput(),
    frameworks: multipleChoice(['pytest', 'unittest', 'jest', 'mocha', 'vitest', 'node', 'bun'], 'Which to list'),
    include_coverage: flag(true, 'Read coverage/lcov.info or lcov.info'),
  }),
  output,
});

export const documentationInventory = defineJsonContract({
  name: 'documentation_inventory',
  summary: 'List the documents and their broken links, in coderef/inventory/documentation.json.',
  effect: 'write',
  input: projectInput,
  output,
});
