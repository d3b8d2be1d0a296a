const LONGEST_SHOWN_BYTES = 20_000;

/** An output as tools and reports show it: whole up to 20 kB, else cut, with a pointer to the rest. */
export function cutOutput(output: string, runId: string): string {
  if (output.length <= LONGEST_SHOWN_BYTES && Buffer.byteLength(output) <= LONGEST_SHOWN_BYTES) return output;
  const { read } = new TextEncoder().encodeInto(
    output.slice(0, LONGEST_SHOWN_BYTES),
    new Uint8Array(LONGEST_SHOWN_BYTES),
  );
  return `${output.slice(0, read)}\n\n[Cut at 20 kB. For the whole output, run: tarmac workflow status ${runId} --json]`;
}
