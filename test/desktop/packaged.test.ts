// The real packaged app, run as Node. It needs `npm run package` first.
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

const RELEASE = path.resolve(import.meta.dirname, '../../release');
const ARCH = process.arch === 'x64' ? '' : `-${process.arch}`;

/** The binary and the resources, where electron-builder leaves them beside the installers. */
const [BINARY, RESOURCES] = (
  {
    darwin: [`mac${ARCH}/Tarmac.app/Contents/MacOS/Tarmac`, `mac${ARCH}/Tarmac.app/Contents/Resources`],
    win32: [`win${ARCH}-unpacked/Tarmac.exe`, `win${ARCH}-unpacked/resources`],
  }[process.platform as string] ?? [`linux${ARCH}-unpacked/tarmac-app`, `linux${ARCH}-unpacked/resources`]
).map((name) => path.join(RELEASE, name)) as [string, string];

test('the packaged app serves MCP, with its vault and its run store', async ({ skip }) => {
  skip(!process.env.TARMAC_TEST_REQUIRE_ELECTRON && !fs.existsSync(BINARY), 'there is no packaged app');
  const box = sandbox();
  const client = new Client({ name: 'smoke-test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(
    new StdioClientTransport({
      command: BINARY,
      args: [path.join(RESOURCES, 'app.asar', 'bin', 'tarmac.cjs'), 'mcp'],
      env: { ELECTRON_RUN_AS_NODE: '1', HOME: box.user.root, TARMAC_HOME: box.home.root },
    }),
  );

  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('delegate_action');
  expect(JSON.stringify(await client.callTool({ name: 'list_areas' }))).toContain('Career');
  expect(await client.callTool({ name: 'list_runs' })).toMatchObject({ isError: false });
});
