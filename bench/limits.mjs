// Tries each stated limit from both sides, on the built command, under a cap on memory and time.
//   node bench/limits.mjs [WORDS]     only the limits whose name holds WORDS
// Just below a limit the work must succeed; past it, the refusal must name the cause. Exits 1 otherwise.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { cappedUser } from './capped-user.mjs';

const CAPS = { below: { seconds: 120, megabytes: 1536 }, past: { seconds: 20, megabytes: 768 } };

/**
 * Each file of `limits/` exports a list of `{ name, below, past, refusal }`. `below` and `past` are given a new user,
 * and resolve to `{ ok, text }`. Where a limit cuts instead of refusing, `cut` matches the text in place of `refusal`.
 */
const folder = path.join(import.meta.dirname, 'limits');
const files = await Promise.all(fs.readdirSync(folder).map((name) => import(pathToFileURL(path.join(folder, name)))));
const limits = files.flatMap((file) => file.default).filter(({ name }) => name.includes(process.argv[2] ?? ''));

function faultOf(limit, side, { ok, text }) {
  const said = JSON.stringify(text.slice(-300));
  if (side === 'below') return ok ? undefined : `failed: ${said}`;
  if (ok !== Boolean(limit.cut)) return ok ? 'was not refused' : `failed: ${said}`;
  return (limit.cut ?? limit.refusal).test(text) ? undefined : `did not name the limit: ${said}`;
}

async function attempt(limit, side) {
  const cap = CAPS[side];
  const user = cappedUser(cap.megabytes);
  const late = sleep(cap.seconds * 1000, `took over ${cap.seconds} s`, { ref: false });
  const judged = (async () => faultOf(limit, side, await limit[side](user)))().catch((error) => `threw: ${error}`);
  const fault = await Promise.race([judged, late]);
  const { seconds, megabytes } = await user.close();
  const figures = `${seconds.toFixed(1).padStart(6)} s ${megabytes.toFixed(0).padStart(5)} MB`;
  return { figures, fault: fault ?? (megabytes > cap.megabytes ? `took over ${cap.megabytes} MB` : undefined) };
}

console.log(`${'Limit'.padEnd(56)}${'Just below'.padStart(17)}${'Past it'.padStart(19)}`);
for (const limit of limits) {
  const tried = { below: await attempt(limit, 'below'), past: await attempt(limit, 'past') };
  console.log(`${limit.name.padEnd(56)}${tried.below.figures}  ${tried.past.figures}`);
  for (const [side, { fault }] of Object.entries(tried)) {
    if (!fault) continue;
    console.log(`  ✗ ${side}: ${fault}`);
    process.exitCode = 1;
  }
}
