// Installs the agents under test as a user would, into a home that is kept from one run to the next.
import { execFileSync } from 'node:child_process';
import path from 'node:path';

const ROOT = path.resolve(import.meta.dirname, '../../..');

export const TOOLS_HOME = path.join(ROOT, '.tools', 'tarmac-home');
export const NAMES = (process.env.TARMAC_TEST_AGENTS || 'claude,codex').split(',');

export default function setUp() {
  for (const name of NAMES) {
    execFileSync(process.execPath, [path.join(ROOT, 'bin', 'tarmac.cjs'), 'agent', 'add', name], {
      env: { ...process.env, TARMAC_HOME: TOOLS_HOME },
      stdio: 'inherit',
    });
  }
}
