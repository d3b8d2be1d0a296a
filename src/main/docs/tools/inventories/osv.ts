// The one place where the docs tools use the network, and only when asked to.

import { z } from 'zod';
import { messageOf } from '../../../../shared/errors.ts';
import { readSettings } from '../../../platform/config/config.ts';
import { configSchema } from '../../../platform/config/schema.ts';
import type { Home } from '../../../platform/system/home.ts';
import type { Dependency, Ecosystem } from '../../repository/manifest.ts';
import { redactSecretSettings } from '../../text/redact.ts';

const OSV_ECOSYSTEMS: Record<Ecosystem, string> = {
  npm: 'npm',
  pip: 'PyPI',
  cargo: 'crates.io',
  composer: 'Packagist',
  go: 'Go',
};
const MAX_BATCH_SIZE = 1000;
/** MCP clients give up on a call after a minute. */
const OSV_TIMEOUT_MS = 40_000;

const settingsSchema = configSchema.pick({ osv_url: true });

const responseSchema = z.object({
  results: z.array(
    z.object({ vulns: z.array(z.object({ id: z.string() })).optional(), next_page_token: z.string().optional() }),
  ),
});

interface Vulnerability {
  name: string;
  version: string;
  id: string;
}

async function queryOsv(home: Home, packages: Dependency[]): Promise<Vulnerability[]> {
  const url = new URL(readSettings(home, settingsSchema).osv_url);
  if (url.pathname === '/') url.pathname = '/v1/querybatch';
  const signal = AbortSignal.timeout(OSV_TIMEOUT_MS);
  const found: Vulnerability[] = [];
  const pending: (Dependency & { page?: string })[] = [...packages];
  while (pending.length > 0) {
    const batch = pending.splice(0, MAX_BATCH_SIZE);
    const queries = batch.map(({ name, version, ecosystem, page }) => ({
      package: { name, ecosystem: OSV_ECOSYSTEMS[ecosystem] },
      version,
      page_token: page,
    }));
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body: JSON.stringify({ queries }),
      signal,
      redirect: 'error',
    });
    if (!response.ok) throw new Error(`it answered HTTP ${response.status}`);
    const results = responseSchema.safeParse(await response.json().catch(() => undefined)).data?.results;
    if (results?.length !== batch.length) throw new Error('its answer was not one result for each package');
    for (const [index, { vulns = [], next_page_token: page }] of results.entries()) {
      const dependency = batch[index] as Dependency;
      for (const { id } of vulns) found.push({ name: dependency.name, version: dependency.version, id });
      if (page) pending.push({ ...dependency, page });
    }
  }
  return found;
}

/** The known vulnerabilities of these exact versions, or a text that says why the query failed. */
export const findVulnerabilities = (home: Home, packages: Dependency[]): Promise<Vulnerability[] | string> =>
  queryOsv(home, packages).catch((error) => redactSecretSettings(messageOf(error.cause ?? error) || messageOf(error)));
