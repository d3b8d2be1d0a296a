import type { RunsDeps } from './context/context.ts';
import { RunService, type Runs } from './run-service.ts';

export { truncateOutput } from './context/truncate-output.ts';
export type { ChildWork } from './landing/child-work.ts';
export { describeRepository, withRepositorySettings } from './landing/repository.ts';
export { hasUnlandedWork, type RunResults, readRunResults } from './landing/run-results.ts';
export type { StartRequest } from './start-request.ts';
export { createTerminalOperations } from './terminal-operations.ts';
export { createToolPort } from './tool-port.ts';
export type { Runs };

export const createRuns = (deps: RunsDeps): Runs => new RunService(deps);
