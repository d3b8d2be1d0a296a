// What the permission level `edit` allows.
import path from 'node:path';
import { originalFs } from '../../../platform/files/original-fs.ts';
import { errnoOf, isFolder, isInside } from '../../../platform/files/read.ts';
import type { ToolCall } from '../../engine/ports/agent-port.ts';
import { OWN_SERVER } from './mcp-servers.ts';

export interface EditBounds {
  cwd: string;
  artifacts: string;
  /** Tarmac's home. A run in a folder above it must not get to edit the config that holds its level. */
  home: string;
  /** The run has promised only to read its folder, which is the user's own and which it does not lock. */
  readsOnly?: boolean;
  /** The tools of Tarmac's own MCP server that change nothing. */
  readOnlyTools?: ReadonlySet<string>;
}

const READING_KINDS = ['read', 'search'];
const REMOVING_KINDS = ['delete', 'move'];

/** Where a file is, or would be made. Throws where that cannot be told, as for a link to nothing. */
function realPath(file: string): string {
  try {
    return originalFs.realpathSync.native(file);
  } catch (error) {
    const isNew = errnoOf(error) === 'ENOENT' && !originalFs.lstatSync(file, { throwIfNoEntry: false });
    if (!isNew || path.basename(file) === '..' || path.dirname(file) === file) throw error;
    return path.join(realPath(path.dirname(file)), path.basename(file));
  }
}

// Some file systems ignore letter case, and Windows also ignores dots and spaces at the end.
const isGit = (part: string) => /^\.git[. ]*$/i.test(part);
const touchesGit = (root: string, file: string) => path.relative(root, file).split(path.sep).some(isGit);

function isInBounds(written: string, { cwd, artifacts, home, readsOnly }: EditBounds, writes: boolean): boolean {
  if (!written || written.startsWith('~') || /^\w+:\/\//.test(written)) return false;
  const tidied = path.resolve(cwd, written);
  // After a link, `..` means one thing to the system and another to an agent that tidies the path first.
  const asWritten = path.isAbsolute(written) ? written : `${cwd}${path.sep}${written}`;
  try {
    const [roots, own] = [(writes && readsOnly ? [artifacts] : [cwd, artifacts]).map(realPath), realPath(home)];
    const isWithin = (file: string) =>
      roots.some(
        (root) => isInside(root, file) && !touchesGit(root, file) && !(isInside(root, own) && isInside(own, file)),
      );
    return !touchesGit(cwd, tidied) && [tidied, asWritten].map(realPath).every(isWithin);
  } catch {
    return false;
  }
}

export function isWithinEditLevel({ kind = '', mcp, paths = [] }: ToolCall, bounds: EditBounds): boolean {
  if (mcp) return mcp.server === OWN_SERVER && Boolean(bounds.readOnlyTools?.has(mcp.tool));
  if (paths.length === 0 || !paths.every((file) => isInBounds(file, bounds, !READING_KINDS.includes(kind))))
    return false;
  // A folder may hold a repository.
  if (REMOVING_KINDS.includes(kind)) return !paths.some((file) => isFolder(path.resolve(bounds.cwd, file)));
  return kind === 'edit' || READING_KINDS.includes(kind);
}
