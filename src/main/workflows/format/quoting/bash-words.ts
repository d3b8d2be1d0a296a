// The words of bash: quotes and expansions. A value arrives in a variable, which bash does not expand again, so a
// misjudged quoting could garble it but not run it. Arithmetic is the exception: there bash evaluates what a variable
// holds, so only integers may go.
import { TarmacError } from '../../../../shared/errors.ts';
import { matchScriptReference } from '../syntax/references.ts';
import { type Rescan, Scanner } from './scanner.ts';

type Quoting = (variable: string) => string;

export const inDoubleQuotes: Quoting = (variable) => `\${${variable}}`;
const bare: Quoting = (variable) => `"\${${variable}}"`;
const inSingleQuotes: Quoting = (variable) => `'"\${${variable}}"'`;
const inAnsiQuotes: Quoting = (variable) => `'"\${${variable}}"$'`;

function toInteger(value: string): string {
  if (!/^[-+]?\d{1,19}$/.test(value.trim()))
    throw new TarmacError('invalid_input', 'stands in arithmetic, but is no integer');
  // Leading zeros would mean octal, and a bare minus could join the operator before it.
  const number = BigInt(value.trim());
  return number < 0n ? `(${number})` : String(number);
}

/** What bash does with a value at the cursor. A subscript is arithmetic, unless its array is associative. */
type ValueUse = 'text' | 'arithmetic' | { subscriptOf: string };

export const CONTINUATION = '\\\n';
const PARAMETER = /[!#]?(\w+|[@*#?$!-])/y;
const BACKTICKS_BODY = /[^`\\]*(?:\\[\s\S][^`\\]*)*/y;

export abstract class BashWordScanner extends Scanner {
  /** Filled as the script is scanned and read only afterwards, since a function may stand before the declaration. */
  protected readonly associativeArrays = new Set<string>();
  /** Where `((` turned out to open two subshells. Guessing there again could take exponential time. */
  readonly #notArithmetic = new Set<string>();
  /** Where each of the second readings around the cursor starts. */
  #reading = '';
  #use: ValueUse = 'text';

  /** The commands of a substitution, up to and over its closer. */
  protected abstract substitution(closer?: ')' | '}'): void;

  /** A line may be continued in the middle of an operator. */
  protected override consume(text: string): boolean {
    if (this.char !== text[0]) return false;
    let at = this.index + 1;
    for (const char of text.slice(1)) {
      while (this.source.startsWith(CONTINUATION, at)) at += 2;
      if (this.source[at++] !== char) return false;
    }
    this.index = at;
    return true;
  }

  protected override rescan(end: number, rereading: Rescan, scan: () => void): void {
    const outer = this.#reading;
    this.#reading += `${this.index}/`;
    super.rescan(end, rereading, scan);
    this.#reading = outer;
  }

  protected withUse(use: ValueUse, scan: () => void): void {
    const outer = this.#use;
    this.#use = use;
    this.nested(scan);
    this.#use = outer;
  }

  protected consumeValue(quoting: Quoting): boolean {
    const use = this.#use;
    return this.consumeReference((variable, value) => {
      if (use === 'text') return quoting(variable);
      if (use === 'arithmetic' || !this.associativeArrays.has(use.subscriptOf)) return toInteger(value);
      // The bash 3 of macOS would take the key for arithmetic. It has no BASHPID, so it gets no key.
      return quoting(`BASHPID+${bare(variable)}`);
    });
  }

  /** Steps over the next piece of a word that is not in quotes. */
  protected piece(): void {
    if (!this.#consumeQuoted()) this.step(bare);
  }

  /** Steps over one escape, reference, expansion or plain character. */
  protected step(quoting: Quoting, within?: 'quotes' | 'heredoc'): void {
    if (this.char === '\\') this.index += 2;
    else if (this.consume('`')) this.#backticks(within === 'quotes' && quoting === inDoubleQuotes);
    else if (this.char !== '$') this.index += 1;
    else if (this.consume('$$') || this.consumeValue(quoting) || this.consumeArithmetic('$((')) return;
    else if (this.consume('$(')) this.substitution(')');
    else if (this.consume('$[')) this.withUse('arithmetic', () => this.bracketed('[', ']'));
    else if (!this.consume('${')) this.index += 1;
    else if (/[ \t\n|]/.test(this.char)) this.substitution('}');
    else this.#parameter(within);
  }

  #consumeQuoted(): boolean {
    if (this.consume("'")) {
      while (this.hasMore && !this.consume("'")) if (!this.consumeValue(inSingleQuotes)) this.index += 1;
    } else if (this.consume("$'")) {
      while (this.hasMore && !this.consume("'"))
        if (!this.consumeValue(inAnsiQuotes)) this.index += this.char === '\\' ? 2 : 1;
    } else if (this.consume('"')) {
      while (this.hasMore && !this.consume('"')) this.step(inDoubleQuotes, 'quotes');
    } else return false;
    return true;
  }

  /** Bash takes one level of backslashes off the text between backticks, and then reads it as a script. */
  #backticks(inQuotes: boolean): void {
    const { source } = this;
    const end = Math.min(this.end, this.index + (this.peek(BACKTICKS_BODY)?.[0].length ?? 0));
    const rereading: Rescan = {
      pattern: inQuotes ? /\\[\\`$"\n]/g : /\\[\\`$\n]/g,
      replacement(pair, index) {
        if (pair === CONTINUATION) return '';
        // What was written as `\$a.output` must not become a reference.
        return matchScriptReference(source, index + 1) ? '%' : pair.charAt(1);
      },
      protect: (code) => code.replace(/[\\`]/g, '\\$&'),
    };
    this.rescan(end, rereading, () => this.substitution());
    this.index += 1;
  }

  /** `((a) || (b))` is two subshells: in arithmetic, the two opening brackets close together. */
  protected consumeArithmetic(opener: string): boolean {
    const position = this.#reading + this.index;
    if (this.#notArithmetic.has(position)) return false;
    return this.tryScan(() => {
      if (!this.consume(opener)) return false;
      this.withUse('arithmetic', () => this.bracketed('(', ')'));
      this.skipContinuations();
      if (this.consume(')')) return true;
      this.#notArithmetic.add(position);
      return false;
    });
  }

  protected skipContinuations(): void {
    while (this.isAt(CONTINUATION)) this.index += 2;
  }

  /** Steps to the end of brackets in which blanks, operators and `#` are plain characters. */
  protected bracketed(opener: string, closer: string): void {
    while (this.hasMore && !this.consume(closer)) {
      if (this.consume(opener)) this.nested(() => this.bracketed(opener, closer));
      else this.piece();
    }
  }

  protected subscript(array: string | undefined): void {
    this.withUse(array ? { subscriptOf: array } : 'arithmetic', () => this.bracketed('[', ']'));
  }

  /** The inside of `${…}`. */
  #parameter(within?: 'quotes' | 'heredoc'): void {
    const [head = '', name = ''] = this.peek(PARAMETER) ?? [];
    this.index += head.length;
    if (this.consume('[')) this.subscript(name);
    const givesDefault = this.peek(/:?[-=+?]/y) !== null;
    const takesText = givesDefault || /[#%/^,]/.test(this.char);
    this.withUse(takesText ? this.#use : 'arithmetic', () => {
      while (this.hasMore && !this.consume('}')) {
        const plainApostrophe =
          within && givesDefault && (this.char === "'" || (within === 'heredoc' && this.isAt("$'")));
        if (plainApostrophe || !this.#consumeQuoted()) this.step(bare, givesDefault ? within : undefined);
      }
    });
  }
}
