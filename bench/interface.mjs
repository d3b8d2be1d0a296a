// Times the page in Chromium through the built `tarmac serve`: changes of view, and outside edits reaching the screen.
// Each figure is a median, set beside the same on a vault a hundredth of the size and beside a "scan": reading every
// file once. Exits 1 if any is over the target. Use it on a quiet machine.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as rest } from 'node:timers/promises';
import { launchBrowser } from '../test/support/chromium.mjs';
import { makeVault, projectFilename, projectTitle } from './make-vault.mjs';
import { fastest, scan, serve } from './measure.mjs';

const SIZES = { small: { projects: 20, actions: 100 }, usual: { projects: 2000, actions: 10_000 } };
const TARGET_MS = 100;
const ROUNDS = 11;
/** Between rounds, for what the last one set going to end. */
const REST_MS = 400;

const PROJECT = `#/project/${projectFilename(0)}`;
const LIST = '00k-next-actions/contexts/@agenda.md';

/** Each with a text that it shows once its rows are drawn. */
const VIEWS = {
  '#/actions': 'for visit 8',
  '#/today': 'late',
  '#/waiting': 'On people',
  '#/projects': projectTitle(0),
  [PROJECT]: 'for visit 0',
  '#/review/actions': 'Read your action lists',
};

/** The view that is open, the file, and the words of it that each round replaces. */
const EDITS = {
  'an action, in Actions': ['#/actions', LIST, /(?<=\] \S+ )\S+/],
  'an action, in Today': ['#/today', LIST, /(?<=\] \S+ )\S+/],
  'a title, in Projects': ['#/projects', `10k-projects/active/health/${projectFilename(0)}.md`, /(?<=part 0)\S*/],
  'a note, in its project': [PROJECT, `10k-projects/active/health/${projectFilename(0)}.md`, /\S+(?= time the cost)/],
};

/** Runs in the page. Sets `window.seen` to a promise of when the first frame that shows `text` has been painted. */
function awaitText({ text, link }) {
  const now = () => performance.timeOrigin + performance.now();
  const start = now();
  if (link) location.assign(link);
  window.seen = new Promise((resolve) => {
    const look = () => {
      const shows = document.querySelector('main')?.textContent.includes(text);
      if (shows) setTimeout(() => resolve({ start, end: now() }));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
}

const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];

async function timeViews(page, times) {
  for (let round = 0; round < ROUNDS; round++) {
    for (const [link, text] of Object.entries(VIEWS)) {
      await rest(REST_MS);
      await page.evaluate(awaitText, { text, link });
      const { start, end } = await page.evaluate('window.seen');
      times(`View ${link.replace(PROJECT, '#/project')}`).push(end - start);
    }
  }
}

async function timeEdits(page, dir, times) {
  let count = 0;
  for (const [name, [link, file, words]] of Object.entries(EDITS)) {
    await page.evaluate((to) => location.assign(to), link);
    for (let round = 0; round < ROUNDS; round++) {
      const text = `-edit${count++}-`;
      const edited = fs.readFileSync(path.join(dir, file), 'utf8').replace(words, text);
      await rest(REST_MS);
      await page.evaluate(awaitText, { text });
      const start = performance.timeOrigin + performance.now();
      fs.writeFileSync(path.join(dir, file), edited);
      times(`Edit ${name}`).push((await page.evaluate('window.seen')).end - start);
    }
  }
}

async function measure(browser, size) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-bench-'));
  const root = path.join(home, 'vault');
  const dir = path.join(root, 'docs/execution_system');
  fs.writeFileSync(path.join(home, 'config.json'), JSON.stringify(makeVault(root, size)));
  // The first action of the list is the latest of all, and so the first on Today as well.
  const list = path.join(dir, LIST);
  fs.writeFileSync(list, fs.readFileSync(list, 'utf8').replace(/^- \[ \].*/m, '$& due:2020-01-01'));
  const app = await serve(home);
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  try {
    await page.goto(app.url);
    await page.getByText('late').first().waitFor();
    const all = new Map();
    const times = (name) => all.get(name) ?? all.set(name, []).get(name);
    await timeViews(page, times);
    await timeEdits(page, dir, times);
    return {
      medians: new Map([...all].map(([name, each]) => [name, median(each)])),
      scan: await fastest(ROUNDS, () => scan(root)),
    };
  } finally {
    await page.close();
    await app.close();
    fs.rmSync(home, { recursive: true });
  }
}

const browser = await launchBrowser();
try {
  const small = await measure(browser, SIZES.small);
  const usual = await measure(browser, SIZES.usual);
  const rows = [...usual.medians].map(([name, ms]) => [
    name,
    {
      ms: Math.round(ms),
      'small vault, ms': Math.round(small.medians.get(name)),
      scans: Number((ms / usual.scan).toFixed(1)),
    },
  ]);
  console.table(Object.fromEntries(rows));
  console.log(`A scan takes ${Math.round(usual.scan)} ms. The target is ${TARGET_MS} ms.`);
  if (Math.max(...usual.medians.values()) > TARGET_MS) process.exitCode = 1;
} finally {
  await browser.close();
}
