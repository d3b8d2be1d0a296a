/** Returns only the position. A parser's own message may quote the file, and the file may hold a secret. */
export class ParseError extends Error {
  constructor(line?: number, column?: number) {
    super(`cannot be parsed${line ? ` at line ${line}` : ''}${line && column ? `, column ${column}` : ''}`);
  }
}
