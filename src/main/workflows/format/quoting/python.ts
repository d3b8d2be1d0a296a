import { createValueParser, Scanner, type ScriptParts } from './scanner.ts';

/** The name under which the script's preamble offers `json.loads`. */
export const PYTHON_JSON = '_tarmac_json';

const asValue = createValueParser(PYTHON_JSON);
const asField = (variable: string) => `{${variable}}`;

const STRING_START = /([rbuft]{0,2})('''|"""|'|")/iy;
const WORD = /\p{ID_Continue}+/uy;
const NAMED_CHARACTER = /N\{[\w -]{1,100}\}/y;
/** Python joins literals across these, and within brackets across lines and comments too. */
const GAP = /(?:[ \t]|\\\n)*/y;
const GAP_IN_BRACKETS = /(?:\s|\\\n|#.*)*/y;

class PythonScanner extends Scanner {
  #openBrackets = 0;

  protected scan(): void {
    while (this.hasMore) this.#token();
  }

  #token(): void {
    if (this.consumeReference(asValue)) return;
    if (this.char === '#') this.index = this.find('\n');
    else if (this.peek(STRING_START)) this.nested(() => this.#literals());
    else {
      this.#openBrackets += Number('([{'.includes(this.char)) - Number(')]}'.includes(this.char));
      this.index += this.peek(WORD)?.[0].length ?? 1;
    }
  }

  /** Neighbouring literals, which Python joins. Bytes are joined to a value by `+`, so they need brackets around them. */
  #literals(): void {
    const [start, edits] = [this.index, this.editCount];
    let [end, bytes] = [start, false];
    for (let opening = this.peek(STRING_START); opening; opening = this.peek(STRING_START)) {
      const [, prefix = '', quote = ''] = opening;
      bytes = /b/i.test(prefix);
      this.#literal(prefix.toLowerCase(), quote);
      end = this.index;
      this.index += this.peek(this.#openBrackets > 0 ? GAP_IN_BRACKETS : GAP)?.[0].length ?? 0;
    }
    if (!bytes || this.editCount === edits) return;
    this.replace(start, 0, '(');
    this.replace(end, 0, ')');
  }

  #literal(prefix: string, quote: string): void {
    this.index += prefix.length + quote.length;
    const [raw, formatted] = [prefix.includes('r'), /[ft]/.test(prefix)];
    // Where the run of quotes and raw backslashes before the cursor starts. A literal cannot be closed after those.
    let tail = this.index;

    while (this.hasMore && !this.consume(quote)) {
      const at = this.index;
      if (this.referenceHere) {
        if (formatted) this.consumeReference(asField);
        else this.#splitLiteral(prefix, quote, tail);
      } else if (this.consume('\\')) {
        // In a raw string a backslash shields only a quote or its like; in an f-string, never a brace.
        if (raw ? /["'\\]/.test(this.char) : !(formatted && this.char === '{'))
          this.index += this.peek(NAMED_CHARACTER)?.[0].length ?? 1;
      } else if (formatted && !this.consume('{{') && this.consume('{')) this.#field();
      else if (this.index === at) this.index += 1;
      if (this.source[at] !== quote[0] && !(raw && this.source[at] === '\\')) tail = this.index;
    }
  }

  /** Closes the literal, adds the value and opens it again. Python joins neighbouring strings before any operator. */
  #splitLiteral(prefix: string, quote: string, tail: number): void {
    const moved = this.source.slice(tail, this.index);
    // By their codes, since within an f-string older Pythons allow no backslash and no other quote.
    const fields = moved.replace(/./g, (char) => `{${char.charCodeAt(0)}:c}`);
    this.replace(tail, moved.length, quote);
    this.consumeReference((variable) => {
      const value = `f${quote}${fields}{${variable}}${quote}`;
      return ` ${prefix.includes('b') ? `+ ${value}.encode() +` : value} ${prefix}${quote}`;
    });
    // An empty rest and the start of the next literal would read as three quotes.
    if (this.isAt(quote)) this.replace(this.index + quote.length, 0, ' ');
  }

  /** What stands between the braces of an f-string: code, and after a colon the text of a format. */
  #field(): void {
    const depth = ++this.#openBrackets;
    this.nested(() => {
      while (this.hasMore && !(this.#openBrackets === depth && /[:}]/.test(this.char))) this.#token();
      while (this.hasMore && !this.consume('}')) {
        if (this.consume('{')) this.#field();
        else if (!this.consumeReference(asField)) this.index += 1;
      }
    });
    this.#openBrackets = depth - 1;
  }
}

export const parsePython = (source: string): ScriptParts => new PythonScanner(source).parts();
