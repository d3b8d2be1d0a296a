import { TarmacError } from '../../../shared/errors.ts';
import { startApp } from '../../app.ts';
import { createCore } from '../../core.ts';
import { openWebDoor } from '../../web/index.ts';
import { EXIT, type ExitCode, stopSignal } from '../exit.ts';

const HIGHEST_PORT = 65_535;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new TarmacError('invalid_input', `The port must be a number from 0 to ${HIGHEST_PORT}, not '${text}'`);
}

export async function serve(options: { port?: string }): Promise<ExitCode> {
  const port = options.port === undefined ? undefined : parsePort(options.port);
  const stopped = stopSignal();
  const core = createCore();
  const app = await startApp(core);
  try {
    const door = await openWebDoor(core, { sample: false }, port);
    app.announce(door.url);
    console.log(`Tarmac is ready at ${door.url}\nCtrl-C stops it.`);
    await stopped;
    await door.close();
  } finally {
    await app.close();
  }
  return EXIT.done;
}
