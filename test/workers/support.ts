// Several machines, each a sandbox with a home of its own, around one Postgres store.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, type TestContext } from 'vitest';
import which from 'which';
import { createPostgresStore } from '../../src/main/library.ts';
import { need } from '../support/needs.ts';
import { workflowBox } from '../support/workflows.ts';

/** Starts `tarmac worker` in a sandbox, and waits until it takes jobs. */
export async function startWorker(box, store: string, ...args: string[]) {
  const child = box.start(['worker', '--store', store, ...args]);
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (printed += chunk));
  await expect.poll(() => printed).toContain('Worker ready');
  return { child, printed: () => printed };
}

export async function laptop(url: string, replies?: object[]) {
  const box = workflowBox(replies);
  box.configure({ store: url });
  const store = await createPostgresStore(url);
  onTestFinished(() => store.close());

  const view = (runId: string) => store.getWorkflowRun(runId);
  async function reaches(runId: string, status: string) {
    await expect.poll(async () => (await view(runId).catch(() => undefined))?.status, { timeout: 60_000 }).toBe(status);
    return view(runId);
  }
  /** The node ids of a run's events of one type. */
  const happened = async (runId: string, wanted: string) =>
    (await store.readEvents(runId, 0, false)).filter(({ type }) => type === wanted).map(({ nodeId }) => nodeId);
  async function queue(nodes: object[], more?: object) {
    box.save(nodes, more);
    return (await box.workflow('run', 'flow', '--queue')).runId as string;
  }
  return { ...box, store, view, reaches, happened, queue };
}

async function listening(server: net.Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as net.AddressInfo).port;
}

/** A way to the database that can go dead, as a pulled cable does: nothing passes, and neither end is told. */
export async function cable(url: string) {
  const { hostname, port } = new URL(url);
  const sockets = new Set<net.Socket>();
  let dead = false;
  const server = net.createServer((near) => {
    const far = net.connect(Number(port || 5432), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from
        .on('data', (chunk) => dead || to.write(chunk))
        .on('error', () => {})
        .on('close', () => dead || to.destroy());
    }
  });
  const through = new URL(url);
  through.host = `127.0.0.1:${await listening(server)}`;
  const hangUp = () => {
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(() => {
    server.close();
    hangUp();
  });
  return {
    url: through.href,
    pull() {
      dead = true;
    },
    mend() {
      hangUp();
      dead = false;
    },
  };
}

/** A server that only this test uses, so that it may restart it. */
export async function ownPostgres(context: TestContext) {
  const debian = fs.existsSync('/usr/lib/postgresql')
    ? fs.readdirSync('/usr/lib/postgresql').map((version) => `/usr/lib/postgresql/${version}/bin`)
    : [];
  const pgCtl = which.sync('pg_ctl', { path: [process.env.PATH, ...debian].join(path.delimiter), nothrow: true });
  need(context, pgCtl, "Postgres's pg_ctl is not on PATH");
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-postgres-'));
  // Postgres will not run as root.
  const user = process.getuid?.() === 0 ? { uid: Number(execFileSync('id', ['-u', 'postgres'])) } : {};
  if (user.uid) fs.chownSync(folder, user.uid, -1);
  const probe = net.createServer();
  const port = await listening(probe);
  probe.close();

  const control = (...args: string[]) =>
    execFileSync(pgCtl, ['-D', 'data', '-s', ...args], { cwd: folder, stdio: 'ignore', ...user });
  const start = () => control('start', '-l', 'log', '-o', `-p ${port} -h 127.0.0.1 -k ${folder}`);
  control('initdb', '-o', '-A trust -U tarmac --no-sync');
  start();
  onTestFinished(() => {
    control('stop', '-m', 'immediate');
    fs.rmSync(folder, { recursive: true });
  });
  return {
    url: `postgres://tarmac@127.0.0.1:${port}/postgres`,
    crash: () => control('stop', '-m', 'immediate'),
    start,
  };
}
