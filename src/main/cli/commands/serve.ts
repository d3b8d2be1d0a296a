import { TarmacError } from '../../../shared/errors.ts';
import { startHost } from '../../host/index.ts';
import { openHome } from '../../platform/system/home.ts';
import { formatSampleNotice } from '../../sample/index.ts';
import { startWebServer } from '../../web/index.ts';
import { EXIT, type ExitCode, waitForStopSignal } from '../terminal/exit.ts';

export interface ServeOptions {
  port?: string;
  sample?: boolean;
}

const MAX_PORT = 65_535;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new TarmacError('invalid_input', `The port must be a number from 0 to ${MAX_PORT}, not '${text}'`);
}

export async function serve(options: ServeOptions, onReady?: (url: string) => void): Promise<ExitCode> {
  const port = options.port === undefined ? undefined : parsePort(options.port);
  const about = { sample: Boolean(options.sample) };
  const home = openHome();
  const stopped = waitForStopSignal();
  const host = await startHost(home, about);
  try {
    const server = await startWebServer(host, port);
    host.setLocation(server.url);
    if (about.sample) console.log(formatSampleNotice(home));
    console.log(`Tarmac is ready at ${server.url}\nCtrl-C stops it.`);
    onReady?.(server.url);
    await stopped;
    await server.close();
  } finally {
    await host.close();
  }
  return EXIT.done;
}
