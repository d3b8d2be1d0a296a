import { vi } from 'vitest';
import type { Core } from '../../src/main/core/index.ts';
import { RunService } from '../../src/main/runs/run-service.ts';

/** The core's runs with their engine, which no door can reach. For tests that must get in between two of its steps. */
export async function getRunService(core: Core): Promise<RunService> {
  const spy = vi.spyOn(RunService.prototype, 'count');
  await core.call('list_runs', { limit: 0 }, { door: 'window' });
  const service = spy.mock.contexts[0] as RunService;
  spy.mockRestore();
  return service;
}
