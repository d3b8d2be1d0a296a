// Tests of programs that a user may not have are skipped with the reason. CI requires them all.

import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import pg from 'pg';
import { onTestFinished, type TestContext } from 'vitest';
import which from 'which';
import { digest } from '../../src/main/platform/files/digest.ts';

const { TARMAC_TEST_ELECTRON_NODE, TARMAC_TEST_POSTGRES, TARMAC_TEST_REQUIRE_ALL } = process.env;
const said = new Set<string>();

export function need({ skip }: Pick<TestContext, 'skip'>, present: unknown, advice: string) {
  if (present) return;
  if (TARMAC_TEST_REQUIRE_ALL) throw new Error(advice);
  // Vitest's usual reporter counts skipped tests, but does not say why.
  if (!said.has(advice)) console.warn(`Skipping tests: ${advice}`);
  said.add(advice);
  skip(advice);
}

export const needProgram = (context: TestContext, name: string) =>
  need(context, which.sync(name, { nothrow: true }), `${name} is not on PATH`);

/** The path of a Node of the version that Electron ships. */
export function needElectronNode(context: TestContext): string {
  const installed = path.resolve(import.meta.dirname, '../../.tools/node24/bin/node');
  const node = process.versions.node.startsWith('24.') ? process.execPath : (TARMAC_TEST_ELECTRON_NODE ?? installed);
  need(context, fs.existsSync(node), 'there is no Node 24. Set TARMAC_TEST_ELECTRON_NODE to the path of one');
  return node;
}

/** The URL of an empty schema that is dropped when the test ends. */
export async function scratchPostgres(context: TestContext) {
  need(context, TARMAC_TEST_POSTGRES, 'TARMAC_TEST_POSTGRES is not set to the URL of a database');
  const schema = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(TARMAC_TEST_POSTGRES);
  await client.connect();
  await client.query(`CREATE SCHEMA ${schema}`);
  onTestFinished(() =>
    client.query(`DROP SCHEMA IF EXISTS ${schema}, tarmac_jobs_${digest(schema)} CASCADE`).then(() => client.end()),
  );
  const url = new URL(TARMAC_TEST_POSTGRES!);
  url.searchParams.set('options', `-c search_path=${schema}`);
  return url.href;
}
