// The job queue, which is Graphile Worker's. A job only says "look at this run": the run's lease decides who drives
// it, so a job that is done twice does no harm.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Task } from 'graphile-worker';
import type pg from 'pg';
import { messageOf } from '../../../../shared/errors.ts';
import { ANY_WORKER } from '../../../../shared/run/sharing.ts';
import { loadGraphileWorker, loadPg } from '../../../platform/system/heavy-packages.ts';
import type { WorkOptions } from '../contract/contract.ts';
import { addJob, getTaskName } from './add-job.ts';
import { fromPool, openPool, type PostgresSession, type SqlQuery } from './connections.ts';
import { isPresent, maintainPresence, presenceName } from './presence.ts';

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
async function unlockAbandonedJobs(
  query: SqlQuery,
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

export async function processJobs(
  url: string,
  schema: string,
  openSession: () => Promise<PostgresSession>,
  options: WorkOptions,
): Promise<void> {
  const { machine, concurrency, signal, onError } = options;
  const { runTaskList } = await loadGraphileWorker();
  const logger = await createSilentLogger();
  const pgPool = await openPool(url, 4);
  const { query } = fromPool(pgPool);

  const task: Task = async (payload) => {
    const { runId } = payload as { runId: string };
    // A job that fails is put off for ever longer, so it is tried again here for as long as the worker lives.
    for (let lastError = ''; ; await sleep(SWEEP_MS, undefined, { signal })) {
      try {
        const again = await options.work(runId);
        return again && (await addJob(query, schema, runId, again.job, again.afterMs));
      } catch (error) {
        if (lastError !== messageOf(error))
          onError(`Trouble with run ${runId}, which will be tried again: ${messageOf(error)}`);
        lastError = messageOf(error);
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
  const tasks = { [getTaskName(ANY_WORKER)]: task, [getTaskName(machine)]: task };
  const names = [ANY_WORKER, machine].map((id) => presenceName({ role: 'worker', machine: id }));

  // A pool gives up after some minutes without its database.
  while (!signal.aborted) {
    const pool = runTaskList({ preset: { worker }, noHandleSignals: true }, tasks, pgPool);
    const poolEnd = new AbortController();
    const ended = pool.promise.catch(() => {}).finally(() => poolEnd.abort());
    let arrivals = 0;
    const present = maintainPresence(openSession, [...names, pool.id], poolEnd.signal, async () => {
      // A job may have been locked for us just as the connection broke.
      if (arrivals++ > 0) await unlockAbandonedJobs(query, schema, (other) => other === pool.id);
      options.onReady();
    });
    const stop = AbortSignal.any([signal, poolEnd.signal]);
    for (let lastError = ''; !stop.aborted; await sleep(SWEEP_MS, undefined, { signal: stop }).catch(() => {})) {
      try {
        await unlockAbandonedJobs(
          query,
          schema,
          async (other) => other !== pool.id && !(await isPresent(query, other)),
        );
        await options.sweep();
        lastError = '';
      } catch (error) {
        if (!lastError) onError(`${messageOf(error)}. Trying again.`);
        lastError = messageOf(error);
      }
    }
    if (!poolEnd.signal.aborted) await Promise.resolve(pool.gracefulShutdown()).catch(() => {});
    await Promise.all([ended, present]);
  }
  await pgPool.end();
}
