// The tools of this feature. They are loaded apart from index.ts, since their contracts would slow `tarmac workflow run`.
import type { Ask } from '../../shared/operations/index.ts';
import type { Clock } from '../platform/system/clock.ts';
import { createInspectionOperations } from './inspection/operations.ts';
import { createLandingOperations } from './landing/operations.ts';
import { createQuestionOperations } from './questions.ts';
import { createRunOperations } from './run-operations.ts';
import { getService, type Runs } from './run-service.ts';
import { Scheduler } from './schedules.ts';

export function createRunOperationsAndScheduler(
  runs: Runs,
  ask: Ask,
  clock: Clock,
  onError: (message: string) => void,
) {
  const service = getService(runs);
  return {
    runs: createRunOperations(service),
    questions: createQuestionOperations(service),
    inspection: createInspectionOperations(service, ask),
    landing: createLandingOperations(service),
    scheduler: new Scheduler(service, clock, onError),
  };
}
