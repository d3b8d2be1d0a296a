import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import open from 'open';
import { messageOf } from '../../../shared/errors.ts';
import { isWebLink, links } from '../../../shared/links.ts';
import { readAppLocation } from '../../host/app-lock.ts';
import { DESKTOP_EXIT } from '../../host/exit-codes.ts';
import { errnoOf } from '../../platform/files/read.ts';
import { openHome } from '../../platform/system/home.ts';
import { packagePath } from '../../platform/system/package.ts';
import { formatSampleNotice, openSampleHome } from '../../sample/index.ts';
import { EXIT, type ExitCode, waitForStopSignal } from '../terminal/exit.ts';
import type { serve } from './serve.ts';

interface AppOptions {
  sample?: boolean;
  capture?: boolean;
}

/** An Electron that dies this soon lacks a library or its sandbox, and never showed a window. */
const STARTUP_WINDOW_MS = 10_000;

const hasDisplay = ({ DISPLAY, WAYLAND_DISPLAY }: NodeJS.ProcessEnv) =>
  process.platform === 'darwin' || process.platform === 'win32' || Boolean(DISPLAY || WAYLAND_DISPLAY);

/** A packaged app's command runs on Electron itself. Under plain Node, the package downloads it on first use. */
const findElectronBinary = (): string =>
  process.versions.electron ? process.execPath : createRequire(import.meta.url)('electron');

/** Resolves when the window's app has ended. Rejects if it could not start. */
async function runWindow({ sample, capture }: AppOptions): Promise<ExitCode> {
  const flags = [...(sample ? ['--sample'] : []), ...(capture ? ['--capture'] : [])];
  const child = spawn(findElectronBinary(), [packagePath(), ...flags], { stdio: 'inherit' });
  await once(child, 'spawn');
  const startedAt = performance.now();
  if (sample) console.log(formatSampleNotice(openHome()));
  void waitForStopSignal().then(() => child.kill());

  const [code, signal] = await once(child, 'exit');
  if (code === DESKTOP_EXIT.quit || child.killed) return EXIT.done;
  // The app itself refused, and has said why.
  if (code === DESKTOP_EXIT.cannotStart) return EXIT.refused;
  if (performance.now() - startedAt > STARTUP_WINDOW_MS) return EXIT.failed;
  throw new Error(`it ended with ${signal ?? `exit code ${code}`}`);
}

function describeWindowFailure(error: unknown): string {
  if (errnoOf(error) === 'MODULE_NOT_FOUND' || errnoOf(error) === 'ENOENT') return 'Electron is not installed';
  return `Electron could not start (${messageOf(error)})`;
}

/** The browser version is only the fallback, so its server is loaded only when it is needed. */
export async function app(options: AppOptions, loadServe: () => Promise<typeof serve>): Promise<ExitCode> {
  const { sample, capture } = options;
  async function openInBrowser(url: string): Promise<void> {
    const link = capture ? url + links.capture() : url;
    // The link is printed too, which serves where no browser opens.
    if (capture) console.log(`Quick capture is at ${link}`);
    if (hasDisplay(process.env)) await open(link).catch(() => {});
  }
  const serveInBrowser = async () => (await loadServe())({ sample }, openInBrowser);

  const runningAt = capture && readAppLocation(sample ? openSampleHome(openHome()) : openHome());
  if (runningAt && isWebLink(runningAt)) return openInBrowser(runningAt).then(() => EXIT.done);
  if (!hasDisplay(process.env)) {
    console.log('There is no display here, so Tarmac is serving its browser version.');
    return serveInBrowser();
  }
  try {
    return await runWindow(options);
  } catch (error) {
    console.log(`${describeWindowFailure(error)}, so Tarmac is opening its browser version.`);
    return serveInBrowser();
  }
}
