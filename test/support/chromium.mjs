// Finds and starts a browser for the tests, and for the scripts that draw the icons and the README's picture.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

// The headless shell does the same with far less work.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const { PATH = '', PROGRAMFILES, LOCALAPPDATA, TARMAC_TEST_BROWSER } = process.env;

const usualPlaces = [
  ...PATH.split(path.delimiter).flatMap((folder) => NAMES.map((name) => path.join(folder, name))),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...[PROGRAMFILES, LOCALAPPDATA].filter(Boolean).map((root) => `${root}\\Google\\Chrome\\Application\\chrome.exe`),
];

export const browserPath = TARMAC_TEST_BROWSER || usualPlaces.find((file) => fs.existsSync(file));

export const NO_BROWSER = 'Found no Chromium or Chrome. Install one, or set TARMAC_TEST_BROWSER to its path.';

export function launchBrowser(...flags) {
  if (!browserPath) throw new Error(NO_BROWSER);
  return chromium.launch({ executablePath: browserPath, args: ['--disable-gpu', '--disable-quic', ...flags] });
}
