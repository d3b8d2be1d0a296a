import { TOOLSETS, type Toolset } from '../../../shared/contracts/contract.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { createCore } from '../../core/index.ts';
import { isAppRunning } from '../../host/app-lock.ts';
import { serveOnStdio } from '../../mcp/stdio-server.ts';
import { EXIT, type ExitCode, waitForStopSignal } from '../terminal/exit.ts';

function parseToolsets(names: string): Toolset[] {
  return names.split(',').map((name) => {
    const toolset = TOOLSETS.find((known) => known === name.trim().toLowerCase());
    if (!toolset)
      throw new TarmacError('invalid_input', `Unknown toolset '${name}'. Choose from ${TOOLSETS.join(', ')}.`);
    return toolset;
  });
}

export async function mcp(options: { toolsets?: string; readOnly?: boolean }): Promise<ExitCode> {
  const toolsets = options.toolsets === undefined ? TOOLSETS : parseToolsets(options.toolsets);
  if (process.stdin.isTTY)
    console.error('Waiting for MCP messages. Give this command to an MCP client, which starts it. Ctrl-C stops it.');
  const core = createCore();
  const served = serveOnStdio(core, { toolsets, readOnly: options.readOnly });

  // A server that was started for a run's agent exits with that agent's turn, so it must not claim queued runs.
  if (toolsets.includes('runs') && !options.readOnly && !core.home.env.TARMAC_RUN_ID) {
    core
      .serveQueue(() => !isAppRunning(core.home))
      .catch((error) => process.stderr.write(`The queue of runs is not served: ${error}\n`));
  }

  await Promise.race([served, waitForStopSignal()]);
  await core.close();
  return EXIT.done;
}
