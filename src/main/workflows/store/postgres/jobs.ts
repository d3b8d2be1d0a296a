// The job queue, which is Graphile Worker's. A job only says "look at this run": the run's lease decides who drives
// it, so a job that is done twice does no harm.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Task } from 'graphile-worker';
import type pg from 'pg';
import { messageOf } from '../../../../shared/errors.ts';
import { ANY_WORKER } from '../../../../shared/run/custody.ts';
import { loadGraphileWorker, loadPg } from '../../../platform/system/heavy-packages.ts';
import type { WorkOptions } from '../contract/contract.ts';
import { addJob, taskFor } from './add-job.ts';
import { openPool, pooled, type Query, type Session } from './connections.ts';
import { isPresent, presenceName, stayPresent } from './presence.ts';

const SWEEP_MS = 2000;
/** New jobs are announced. This is for those that were put off, or unlocked. */
const POLL_MS = 500;

/** Its messages quote stacks and payloads. What matters to a person is reported by `onError`. */
const createSilentLogger = async () => new (await loadGraphileWorker()).Logger(() => () => {});

export async function createQueue(pgPool: pg.Pool, schema: string): Promise<void> {
  const { runMigrations } = await loadGraphileWorker();
  await runMigrations({ pgPool, schema, logger: await createSilentLogger() });
}

/** Graphile Worker would leave a dead worker's jobs locked for four hours. */
async function unlock(
  query: Query,
  schema: string,
  isGone: (pool: string) => boolean | Promise<boolean>,
): Promise<void> {
  const queue = (await loadPg()).escapeIdentifier(schema);
  for (const { pool } of await query<{ pool: string }>(
    `SELECT DISTINCT locked_by AS pool FROM ${queue}.jobs WHERE locked_by IS NOT NULL`,
  )) {
    if (await isGone(pool)) await query(`SELECT ${queue}.force_unlock_workers($1)`, [[pool]]);
  }
}

export async function takeJobs(
  url: string,
  schema: string,
  openSession: () => Promise<Session>,
  options: WorkOptions,
): Promise<void> {
  const { machine, concurrency, signal, onError } = options;
  const { runTaskList } = await loadGraphileWorker();
  const logger = await createSilentLogger();
  const pgPool = await openPool(url, 4);
  const { query } = pooled(pgPool);

  const task: Task = async (payload) => {
    const { runId } = payload as { runId: string };
    // A job that fails is put off for ever longer, so it is tried again here for as long as the worker lives.
    for (let said = ''; ; await sleep(SWEEP_MS, undefined, { signal })) {
      try {
        const again = await options.work(runId);
        return again && (await addJob(query, schema, runId, again.job, again.afterMs));
      } catch (error) {
        if (said !== messageOf(error))
          onError(`Trouble with run ${runId}, which will be tried again: ${messageOf(error)}`);
        said = messageOf(error);
      }
    }
  };
  // Without batches, a job that ends while the database is away would end the process.
  const worker = {
    schema,
    logger,
    concurrentJobs: concurrency,
    pollInterval: POLL_MS,
    completeJobBatchDelay: 0,
    failJobBatchDelay: 0,
  };
  const tasks = { [taskFor(ANY_WORKER)]: task, [taskFor(machine)]: task };
  const names = [ANY_WORKER, machine].map((one) => presenceName({ role: 'worker', machine: one }));

  // A pool gives up after some minutes without its database.
  while (!signal.aborted) {
    const pool = runTaskList({ preset: { worker }, noHandleSignals: true }, tasks, pgPool);
    const over = new AbortController();
    const ended = pool.promise.catch(() => {}).finally(() => over.abort());
    let arrivals = 0;
    const present = stayPresent(openSession, [...names, pool.id], over.signal, async () => {
      // A job may have been locked for us just as the connection broke.
      if (arrivals++ > 0) await unlock(query, schema, (other) => other === pool.id);
      options.onReady();
    });
    const stop = AbortSignal.any([signal, over.signal]);
    for (let said = ''; !stop.aborted; await sleep(SWEEP_MS, undefined, { signal: stop }).catch(() => {})) {
      try {
        await unlock(query, schema, async (other) => other !== pool.id && !(await isPresent(query, other)));
        await options.sweep();
        said = '';
      } catch (error) {
        if (!said) onError(`${messageOf(error)}. Trying again.`);
        said = messageOf(error);
      }
    }
    if (!over.signal.aborted) await Promise.resolve(pool.gracefulShutdown()).catch(() => {});
    await Promise.all([ended, present]);
  }
  await pgPool.end();
}
