// Ready-made agents are found on PATH and in Tarmac's home. No test may meet one that this machine happens to have.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { READY_MADE_AGENTS } from '../../src/main/agents/catalog/ready-made.ts';

const PROGRAMS = [...READY_MADE_AGENTS.values()].map(({ program }) => program);

const isAgent = (file: string) => PROGRAMS.includes(path.parse(file).name.toLowerCase());

/** An agent often lies beside `node`, so its folder is not dropped, but replaced by one of links to all the rest. */
export function withoutAgents(searchPath: string, scratch: string): string {
  const folders = searchPath.split(path.delimiter).map((folder) => {
    const files = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder) : [];
    if (!files.some(isAgent)) return folder;
    const stand = fs.mkdtempSync(path.join(scratch, 'bin-'));
    for (const file of files) if (!isAgent(file)) fs.symlinkSync(path.resolve(folder, file), path.join(stand, file));
    return stand;
  });
  return folders.join(path.delimiter);
}

export default function setUp() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'tarmac-path-'));
  process.env.PATH = withoutAgents(process.env.PATH ?? '', scratch);
  process.env.TARMAC_HOME = path.join(scratch, 'home');
  return () => fs.rmSync(scratch, { recursive: true, force: true });
}
