// Draws the PNG files of resources/icons: node scripts/icons.mjs
import fs from 'node:fs';
import path from 'node:path';
import { launchBrowser } from '../test/support/chromium.mjs';
import { root } from './npm.mjs';

const folder = path.join(root, 'resources/icons');

// Masks, in which white is ink. The three differ in shape, since a tray icon has one colour.
const RUNWAY = 'M5.5 2.5h5l3 11h-11z';
const dashes = (colour) => `<path d="M8 4v2M8 7.5v2M8 11v2" stroke="${colour}" stroke-width="1.2"/>`;
const outline = `<path d="${RUNWAY}" fill="none" stroke="#fff" stroke-linejoin="round"/>${dashes('#fff')}`;
const SHAPES = {
  idle: outline,
  running: `<path d="${RUNWAY}" fill="#fff" stroke="#fff" stroke-linejoin="round"/>${dashes('#000')}`,
  'needs-you': `${outline}<circle cx="12" cy="4" r="4.2" fill="#000"/><circle cx="12" cy="4" r="3" fill="#fff"/>`,
};

const inked = (shape, ink, behind = '') =>
  `<svg viewBox="0 0 16 16">${behind}<mask id="m">${shape}</mask><rect width="16" height="16" fill="${ink}" mask="url(#m)"/></svg>`;

const browser = await launchBrowser();
const page = await browser.newPage();

async function draw(name, size, svg) {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<body style="margin: 0; display: grid">${svg}`);
  await page.screenshot({ path: path.join(folder, `${name}.png`), omitBackground: true });
}

const mark = fs.readFileSync(path.join(folder, 'mark.svg'), 'utf8');
await draw('app', 512, mark);
// The icons in macOS's Dock leave a tenth of their width clear on each side.
await draw('app-mac', 1024, `<div style="display: grid; padding: 100px">${mark}</div>`);
// Windows has no badge of its own, only a picture over the taskbar's button.
for (const text of [...'123456789', '9+']) {
  const count = `<text x="8" y="12" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="10.5" fill="#1c1e22">${text}</text>`;
  const badge = `<svg viewBox="0 0 16 16"><circle cx="8" cy="8" r="8" fill="#f5c542"/>${count}</svg>`;
  await draw(`badge-${text === '9+' ? 'more' : text}`, 32, badge);
}
for (const [state, shape] of Object.entries(SHAPES)) {
  for (const [suffix, size] of Object.entries({ '': 16, '@2x': 32 })) {
    await draw(`tray-${state}Template${suffix}`, size, inked(shape, '#000'));
    // Only macOS tints the icon. Elsewhere it brings its own ground, to show on a light bar and a dark one.
    const ground = '<rect width="16" height="16" rx="3" fill="#24262b"/>';
    await draw(`tray-${state}${suffix}`, size, inked(shape, '#fff', ground));
  }
}
await browser.close();
