import { MB } from '../limits.ts';

/** A workflow, command or settings file. */
export const MAX_FILE_BYTES = MB;
/** In a file, and in a run with its includes written out. */
export const MAX_NODES = 2000;
export const MAX_INCLUDE_DEPTH = 3;
export const MAX_CHILD_DEPTH = 5;
export const MAX_FAN_OUT = 1000;
export const MAX_ALIASES = 2000;
/** A YAML file with every alias written out. */
export const MAX_EXPANDED_BYTES = 4 * MB;
/** Of YAML collections, and of quotes and brackets in a script. */
export const MAX_NESTING = 64;
/** A node's stdout, its stderr, an agent's answer, and a prompt with its values filled in; each on its own. */
export const MAX_OUTPUT_BYTES = 32 * MB;
