// The words of bash: quotes and expansions. A value arrives in a variable, which bash does not expand again, so a
// misjudged quoting could garble it but not run it. Arithmetic is the exception: there bash evaluates what a variable
// holds, so only integers may go.
import { TarmacError } from '../../../../shared/errors.ts';
import { scriptReferenceAt } from '../syntax/references.ts';
import { type Rereading, Scanner } from './scanner.ts';

type Quoting = (variable: string) => string;

export const inDoubleQuotes: Quoting = (variable) => `\${${variable}}`;
const bare: Quoting = (variable) => `"\${${variable}}"`;
const inSingleQuotes: Quoting = (variable) => `'"\${${variable}}"'`;
const inAnsiQuotes: Quoting = (variable) => `'"\${${variable}}"$'`;

function integer(value: string): string {
  if (!/^[-+]?\d{1,19}$/.test(value.trim()))
    throw new TarmacError('invalid_input', 'stands in arithmetic, but is no integer');
  // Leading zeros would mean octal, and a bare minus could join the operator before it.
  const number = BigInt(value.trim());
  return number < 0n ? `(${number})` : String(number);
}

/** What bash does with a value at the cursor. A subscript is arithmetic, unless its array is associative. */
type Use = 'text' | 'arithmetic' | { subscriptOf: string };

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
  #use: Use = 'text';

  /** The commands of a substitution, up to and over its closer. */
  protected abstract substitution(closer?: ')' | '}'): void;

  /** A line may be continued in the middle of an operator. */
  protected override takes(text: string): boolean {
    if (this.char !== text[0]) return false;
    let at = this.index + 1;
    for (const char of text.slice(1)) {
      while (this.source.startsWith(CONTINUATION, at)) at += 2;
      if (this.source[at++] !== char) return false;
    }
    this.index = at;
    return true;
  }

  protected override rereads(end: number, rereading: Rereading, scan: () => void): void {
    const outer = this.#reading;
    this.#reading += `${this.index}/`;
    super.rereads(end, rereading, scan);
    this.#reading = outer;
  }

  protected using(use: Use, scan: () => void): void {
    const outer = this.#use;
    this.#use = use;
    this.nested(scan);
    this.#use = outer;
  }

  protected takesValue(quoting: Quoting): boolean {
    const use = this.#use;
    return this.takesReference((variable, value) => {
      if (use === 'text') return quoting(variable);
      if (use === 'arithmetic' || !this.associativeArrays.has(use.subscriptOf)) return integer(value);
      // The bash 3 of macOS would take the key for arithmetic. It has no BASHPID, so it gets no key.
      return quoting(`BASHPID+${bare(variable)}`);
    });
  }

  /** Steps over the next piece of a word that is not in quotes. */
  protected piece(): void {
    if (!this.#takesQuoted()) this.step(bare);
  }

  /** Steps over one escape, reference, expansion or plain character. */
  protected step(quoting: Quoting, within?: 'quotes' | 'heredoc'): void {
    if (this.char === '\\') this.index += 2;
    else if (this.takes('`')) this.#backticks(within === 'quotes' && quoting === inDoubleQuotes);
    else if (this.char !== '$') this.index += 1;
    else if (this.takes('$$') || this.takesValue(quoting) || this.takesArithmetic('$((')) return;
    else if (this.takes('$(')) this.substitution(')');
    else if (this.takes('$[')) this.using('arithmetic', () => this.bracketed('[', ']'));
    else if (!this.takes('${')) this.index += 1;
    else if (/[ \t\n|]/.test(this.char)) this.substitution('}');
    else this.#parameter(within);
  }

  #takesQuoted(): boolean {
    if (this.takes("'")) {
      while (this.more && !this.takes("'")) if (!this.takesValue(inSingleQuotes)) this.index += 1;
    } else if (this.takes("$'")) {
      while (this.more && !this.takes("'"))
        if (!this.takesValue(inAnsiQuotes)) this.index += this.char === '\\' ? 2 : 1;
    } else if (this.takes('"')) {
      while (this.more && !this.takes('"')) this.step(inDoubleQuotes, 'quotes');
    } else return false;
    return true;
  }

  /** Bash takes one level of backslashes off the text between backticks, and then reads it as a script. */
  #backticks(inQuotes: boolean): void {
    const { source } = this;
    const end = Math.min(this.end, this.index + (this.peek(BACKTICKS_BODY)?.[0].length ?? 0));
    const rereading: Rereading = {
      pattern: inQuotes ? /\\[\\`$"\n]/g : /\\[\\`$\n]/g,
      replacement(pair, index) {
        if (pair === CONTINUATION) return '';
        // What was written as `\$a.output` must not become a reference.
        return scriptReferenceAt(source, index + 1) ? '%' : pair.charAt(1);
      },
      protect: (code) => code.replace(/[\\`]/g, '\\$&'),
    };
    this.rereads(end, rereading, () => this.substitution());
    this.index += 1;
  }

  /** `((a) || (b))` is two subshells: in arithmetic, the two opening brackets close together. */
  protected takesArithmetic(opener: string): boolean {
    const place = this.#reading + this.index;
    if (this.#notArithmetic.has(place)) return false;
    return this.tries(() => {
      if (!this.takes(opener)) return false;
      this.using('arithmetic', () => this.bracketed('(', ')'));
      this.skipContinuations();
      if (this.takes(')')) return true;
      this.#notArithmetic.add(place);
      return false;
    });
  }

  protected skipContinuations(): void {
    while (this.sees(CONTINUATION)) this.index += 2;
  }

  /** Steps to the end of brackets in which blanks, operators and `#` are plain characters. */
  protected bracketed(opener: string, closer: string): void {
    while (this.more && !this.takes(closer)) {
      if (this.takes(opener)) this.nested(() => this.bracketed(opener, closer));
      else this.piece();
    }
  }

  protected subscript(array: string | undefined): void {
    this.using(array ? { subscriptOf: array } : 'arithmetic', () => this.bracketed('[', ']'));
  }

  /** The inside of `${…}`. */
  #parameter(within?: 'quotes' | 'heredoc'): void {
    const [head = '', name = ''] = this.peek(PARAMETER) ?? [];
    this.index += head.length;
    if (this.takes('[')) this.subscript(name);
    const givesDefault = this.peek(/:?[-=+?]/y) !== null;
    const takesText = givesDefault || /[#%/^,]/.test(this.char);
    this.using(takesText ? this.#use : 'arithmetic', () => {
      while (this.more && !this.takes('}')) {
        const plainApostrophe =
          within && givesDefault && (this.char === "'" || (within === 'heredoc' && this.sees("$'")));
        if (plainApostrophe || !this.#takesQuoted()) this.step(bare, givesDefault ? within : undefined);
      }
    });
  }
}
