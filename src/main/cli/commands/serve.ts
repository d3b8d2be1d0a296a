import { TarmacError } from '../../../shared/errors.ts';
import { startHost } from '../../host.ts';
import { openHome } from '../../platform/system/home.ts';
import { sampleNotice } from '../../sample/index.ts';
import { EXIT, type ExitCode, stopSignal } from '../exit.ts';

export interface ServeOptions {
  port?: string;
  sample?: boolean;
}

const HIGHEST_PORT = 65_535;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new TarmacError('invalid_input', `The port must be a number from 0 to ${HIGHEST_PORT}, not '${text}'`);
}

export async function serve(options: ServeOptions, onReady?: (url: string) => void): Promise<ExitCode> {
  const port = options.port === undefined ? undefined : parsePort(options.port);
  const about = { sample: Boolean(options.sample) };
  const home = openHome();
  const stopped = stopSignal();
  const host = await startHost(home, about);
  try {
    // Loaded apart from the core, or the two would be one long stall.
    const { openWebDoor } = await import('../../web/index.ts');
    const door = await openWebDoor(host, port);
    host.announce(door.url);
    if (about.sample) console.log(sampleNotice(home));
    console.log(`Tarmac is ready at ${door.url}\nCtrl-C stops it.`);
    onReady?.(door.url);
    await stopped;
    await door.close();
  } finally {
    await host.close();
  }
  return EXIT.done;
}
