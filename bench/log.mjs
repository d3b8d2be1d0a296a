// Scrolls a 100,000-line log in Chromium through the built `tarmac serve`, and sets its frame times beside those of a
// 1,000-line log. Exits 1 if the long log's 95th percentile is over 1.5 times the short one's. Use it on a quiet machine.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { launchBrowser } from '../test/support/chromium.mjs';
import { BIN, serve } from './measure.mjs';

const SIZES = [1000, 100_000];
const ROUNDS = 3;
const MOST_RATIO = 1.5;
// Every tenth line is long enough to wrap.
const WORKFLOW = `name: noisy
description: Prints many lines.
nodes:
  - id: print
    bash: |
      seq $ARGUMENTS | awk '{ printf "test %d of the suite passed in 12 ms %s\\n", NR, NR % 10 ? "" : sprintf("%0150d", NR) }' >&2
`;

/** Runs in the page. Scrolls from a third of the way down, at the pace of a hard flick. */
async function frameTimes() {
  const log = document.querySelector('.log');
  const nextFrame = () => new Promise(requestAnimationFrame);
  log.scrollTop = log.scrollHeight / 3;
  const times = [];
  for (let last = await nextFrame(); times.length < 120; ) {
    log.scrollTop += 100;
    const now = await nextFrame();
    times.push(now - last);
    last = now;
  }
  return times;
}

const percentile = (times, share) =>
  Number(times.toSorted((a, b) => a - b)[Math.floor(times.length * share)].toFixed(1));

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-'));
const env = { PATH: process.env.PATH, HOME: home, TARMAC_HOME: home };
fs.mkdirSync(path.join(home, 'workflows'));
fs.writeFileSync(path.join(home, 'workflows/noisy.yaml'), WORKFLOW);
const logs = SIZES.map((lines) => {
  const args = [BIN, 'workflow', 'run', 'noisy', `${lines}`, '--json'];
  return {
    lines,
    runId: JSON.parse(execFileSync(process.execPath, args, { cwd: home, env, stdio: 'pipe' })).runId,
    opens: [],
    frames: [],
  };
});

const browser = await launchBrowser();
const app = await serve(home);
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  await page.goto(app.url);
  for (let round = 0; round < ROUNDS; round++) {
    for (const { runId, opens, frames } of logs) {
      await page.evaluate(() => location.assign('#/runs'));
      await page.getByRole('grid').waitFor();
      const start = performance.now();
      await page.evaluate((id) => location.assign(`#/runs/${id}`), runId);
      await page.locator('.log-line').first().waitFor();
      opens.push(performance.now() - start);
      frames.push(...(await page.evaluate(frameTimes)));
    }
  }
} finally {
  await browser.close();
  await app.close();
  fs.rmSync(home, { recursive: true });
}

const rows = logs.map(({ lines, opens, frames }) => ({
  lines,
  'opens, ms': Math.round(percentile(opens, 0.5)),
  'median frame, ms': percentile(frames, 0.5),
  '95th percentile, ms': percentile(frames, 0.95),
}));
console.table(rows);
const [short, long] = rows.map((row) => row['95th percentile, ms']);
if (long > short * MOST_RATIO) process.exitCode = 1;
