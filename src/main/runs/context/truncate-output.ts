const MAX_SHOWN_BYTES = 20_000;

/** An output as tools and reports show it: whole up to 20 kB, else cut, with a pointer to the rest. */
export function truncateOutput(output: string, runId: string): string {
  if (output.length <= MAX_SHOWN_BYTES && Buffer.byteLength(output) <= MAX_SHOWN_BYTES) return output;
  const { read } = new TextEncoder().encodeInto(output.slice(0, MAX_SHOWN_BYTES), new Uint8Array(MAX_SHOWN_BYTES));
  return `${output.slice(0, read)}\n\n[Cut at 20 kB. For the whole output, run: tarmac workflow status ${runId} --json]`;
}
