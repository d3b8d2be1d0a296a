import { parsedBy, Scanner, type ScriptParts } from './scanner.ts';

/** The name under which the script's preamble offers `json.loads`. */
export const PYTHON_JSON = '_tarmac_json';

const asValue = parsedBy(PYTHON_JSON);

const STRING_START = /([rbuf]{0,2})('''|"""|'|")/iy;
const WORD = /\p{ID_Continue}+/uy;

class PythonScanner extends Scanner {
  protected scan(): void {
    while (this.more) {
      if (this.char === '#') this.index = this.find('\n');
      else this.#token();
    }
  }

  #token(): void {
    if (this.takesReference(asValue)) return;
    const [opening, prefix = '', quote = ''] = this.peek(STRING_START) ?? [];
    if (opening) this.nested(() => this.#string(prefix.toLowerCase(), quote));
    else this.index += this.peek(WORD)?.[0].length ?? 1;
  }

  #string(prefix: string, quote: string): void {
    const start = this.index;
    this.index += prefix.length + quote.length;
    const [raw, formatted, bytes] = [...'rfb'].map((letter) => prefix.includes(letter));
    // Where the run of quotes and raw backslashes before the cursor starts. A literal cannot be closed after those.
    let tail = this.index;
    let found = false;

    while (this.more && !this.takes(quote)) {
      const at = this.index;
      if (this.referenceHere) {
        found = true;
        if (formatted) this.takesReference((variable) => `{${variable}}`);
        else this.#splitLiteral(prefix, quote, tail);
      } else if (this.takes('\\')) {
        // In a raw string a backslash shields only a quote or its like; in an f-string, never a brace.
        if (raw ? /["'\\]/.test(this.char) : !(formatted && this.char === '{')) this.index += 1;
      } else if (formatted && !this.takes('{{') && this.takes('{')) this.#field('}');
      else if (this.index === at) this.index += 1;
      if (this.source[at] !== quote[0] && !(raw && this.source[at] === '\\')) tail = this.index;
    }
    if (found && bytes) {
      this.replace(start, 0, '(');
      this.replace(this.index, 0, ')');
    }
  }

  /** Closes the literal, adds the value and opens it again. Python joins neighbouring strings before any operator. */
  #splitLiteral(prefix: string, quote: string, tail: number): void {
    const bytes = prefix.includes('b');
    const moved = this.source.slice(tail, this.index);
    const movedLiteral = moved ? `${bytes ? 'b' : ''}${JSON.stringify(moved)} ` : '';
    this.replace(tail, moved.length, `${quote} ${movedLiteral}`);
    this.takesReference(
      (variable) => `${bytes ? `+ ${variable}.encode() +` : `f${quote}{${variable}}${quote}`} ${prefix}${quote}`,
    );
  }

  /** The code between the braces of an f-string, or between brackets within it. */
  #field(closer: string): void {
    this.nested(() => {
      while (this.more && !this.takes(closer)) {
        const inner = { '(': ')', '[': ']', '{': '}' }[this.char];
        if (inner && this.takes(this.char)) this.#field(inner);
        else this.#token();
      }
    });
  }
}

export const parsePython = (source: string): ScriptParts => new PythonScanner(source).parts();
