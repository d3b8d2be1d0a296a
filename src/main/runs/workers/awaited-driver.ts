import { ANY_WORKER } from '../../../shared/run/sharing.ts';
import { getRequiredMachine, type Run, type SharedStore } from '../../workflows/index.ts';

/** Describes the process that a ready run waits for. `away` means that no such process is connected. */
export async function describeAwaitedDriver(
  shared: SharedStore,
  run: Run,
): Promise<{ waitingFor: string; away: boolean }> {
  const role = run.record.worker ? 'worker' : 'app';
  const bound = getRequiredMachine(run);
  const away = !(await shared.isPresent({ role, machine: bound?.id ?? ANY_WORKER }));
  if (!bound)
    return {
      away,
      waitingFor: away ? 'a worker, and none is connected' : 'a worker with a free place, and its folder there',
    };
  const held = run.record.worktree ? 'its worktree' : 'its files';
  return {
    away,
    waitingFor: `${role === 'app' ? 'the app' : 'a worker'} on ${bound.host}, which holds ${held}${away ? ' and is away' : ''}`,
  };
}
