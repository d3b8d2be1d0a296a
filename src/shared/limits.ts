export const KB = 1024;
export const MB = 1024 * KB;

/** One request at any door: an MCP message or an HTTP body. */
export const MAX_MESSAGE_BYTES = 16 * MB;

export const DEFAULT_CONCURRENT_RUNS = 4;
export const DEFAULT_REVIEW_DAYS = 7;
export const DEFAULT_CLEANUP_DAYS = 7;
