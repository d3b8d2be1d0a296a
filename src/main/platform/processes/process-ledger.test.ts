import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../../test/support/sandbox.ts';
import { OWN_PROCESS_GROUP } from './process-group.ts';
import { killOrphans, openProcessLedger } from './process-ledger.ts';

// It is here, and not in test/, so that it also runs on Windows.
test("a script's child is ended after a crash, though the script itself has gone", async () => {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const child = `require('net').connect(${(server.address() as net.AddressInfo).port}, '127.0.0.1').resume()`;
  // On Windows, Node would take a child that is not detached down with it, as bash does not.
  const options = JSON.stringify({ stdio: 'ignore', detached: !OWN_PROCESS_GROUP.detached });
  const script = `require('child_process').spawn(process.execPath, ['-e', ${JSON.stringify(child)}], ${options})`;

  const file = scratchFolder().path('ledger');
  const ledger = openProcessLedger(file);
  onTestFinished(ledger.close);
  const leader = spawn(process.execPath, ['-e', `${script}; setTimeout(() => {}, 60_000)`], OWN_PROCESS_GROUP);
  ledger.add(leader.pid as number);
  const [connection] = (await once(server, 'connection')) as [net.Socket];
  connection.on('error', () => {}).resume();
  onTestFinished(() => void connection.destroy());
  leader.kill('SIGKILL');
  await once(leader, 'exit');
  expect(connection.destroyed).toBe(false);

  await killOrphans(file);
  await expect.poll(() => connection.destroyed).toBe(true);
});
