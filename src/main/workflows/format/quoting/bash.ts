// Finds the references in bash, and the quoting around each. A value always arrives in a variable, which bash never
// expands again, so a misjudged quoting could garble it but not run it. Arithmetic is the exception: there bash
// evaluates what a variable holds, so only integers may go.
import { TarmacError } from '../../../../shared/errors.ts';
import { Scanner, type ScriptParts, type Slot } from './scanner.ts';

type Code = Slot['code'];

const inDoubleQuotes: Code = (variable) => `\${${variable}}`;
const bare: Code = (variable) => `"\${${variable}}"`;
const inSingleQuotes: Code = (variable) => `'"\${${variable}}"'`;
const inAnsiQuotes: Code = (variable) => `'"\${${variable}}"$'`;
// Between backticks `\"` may or may not open a quote. This form is one word either way.
const quotedOrNot: Code = (variable) => `\${${variable}+"\${${variable}}"}`;

const integer: Code = (_variable, value) => {
  if (!/^[-+]?\d{1,19}$/.test(value.trim()))
    throw new TarmacError('invalid_input', 'stands in arithmetic, but is no integer');
  // Leading zeros would mean octal, and a bare minus could join the operator before it.
  const number = BigInt(value.trim());
  return number < 0n ? `(${number})` : String(number);
};

interface Heredoc {
  start: number;
  word: string;
  stripsTabs: boolean;
}

const HEREDOC = /(<<(-?)[ \t]*)((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s;&|<>()'"\\])+)/y;
const CASE = /case[ \t]+\S.{0,200}?\sin\s/y;
const ESAC = /esac\b/y;
const SUBSCRIPTED = /(\w*)\[/y;
const LONGEST_SUBSCRIPT = 1000;
const PARAMETER = /[!#]?(\w+|[@*#?$!-])/y;

class BashScanner extends Scanner {
  readonly #heredocs: Heredoc[] = [];
  /** Where `((` turned out to open two subshells. Guessing there again could take exponential time. */
  readonly #notArithmetic = new Set<number>();
  #inBackticks = false;
  #associativeArrays?: Set<string>;

  protected scan(): void {
    this.#commands();
  }

  /** `array` is the name in `name=(…)`, if this is the inside of that. */
  #commands(closer?: ')', array = ''): void {
    // The `)` after a pattern of `case` closes nothing.
    let openCases = 0;
    let atWordStart = true;
    while (this.more) {
      if (this.takes('\\\n')) continue;
      if (atWordStart) {
        if (this.char === '#') this.index = this.find('\n');
        else if (this.peek(CASE) && this.#atCommandStart()) openCases += 1;
        else if (this.peek(ESAC) && openCases > 0) openCases -= 1;
        else this.#skipAssignedElement(array);
      }
      atWordStart = /[\s;&|()<>]/.test(this.char);
      if (openCases === 0 && closer && this.takes(closer)) return;
      if (this.takes('\n')) for (const heredoc of this.#heredocs.splice(0)) this.#heredocBody(heredoc);
      else if (this.takes('<<<') || this.#takesHeredocStart() || this.#takesArithmetic('((')) continue;
      else if (this.takes('(')) this.nested(() => this.#commands(')', /(\w+)\+?=\($/.exec(this.#justBehind)?.[1]));
      else if (!this.#takesQuoted(inDoubleQuotes)) this.#step(bare, false);
    }
  }

  get #justBehind(): string {
    return this.source.slice(Math.max(0, this.index - 80), this.index);
  }

  #atCommandStart(): boolean {
    return /(^|[\n;&|(){`!]|\b(if|elif|then|else|while|until|do|time))[ \t]*$/.test(this.#justBehind);
  }

  /** Steps over one escape, reference, expansion or plain character. */
  #step(code: Code, quoted: boolean): void {
    if (this.char === '\\' || this.sees('$$')) this.index += 2;
    else if (this.takesReference(this.#inBackticks && code !== integer ? quotedOrNot : code)) return;
    else if (this.#takesArithmetic('$((')) return;
    else if (this.takes('$(')) this.nested(() => this.#commands(')'));
    else if (this.takes('$[')) this.#bracketed('[', ']', integer);
    else if (this.takes('${')) this.nested(() => this.#parameter(code === integer, quoted));
    else if (this.takes('`')) this.#backticks();
    else this.index += 1;
  }

  #takesQuoted(doubleQuoted: Code): boolean {
    const unlessInteger = (code: Code) => (doubleQuoted === integer ? integer : code);
    if (this.takes("'")) {
      while (this.more && !this.takes("'")) if (!this.takesReference(unlessInteger(inSingleQuotes))) this.index += 1;
    } else if (this.takes("$'")) {
      while (this.more && !this.takes("'"))
        if (!this.takesReference(unlessInteger(inAnsiQuotes))) this.index += this.char === '\\' ? 2 : 1;
    } else if (this.takes('"')) {
      while (this.more && !this.takes('"')) this.#step(doubleQuoted, true);
    } else return false;
    return true;
  }

  #backticks(): void {
    const body = this.peek(/(?:[^`\\]|\\[\s\S])*/y)?.[0] ?? '';
    const outside = this.#inBackticks;
    this.#inBackticks = true;
    this.#within(this.index + body.length, () => this.nested(() => this.#commands()));
    this.#inBackticks = outside;
    this.index += 1;
  }

  #within(end: number, scan: () => void): void {
    const outerEnd = this.end;
    this.end = Math.min(end, outerEnd);
    scan();
    this.index = this.end;
    this.end = outerEnd;
  }

  /** `((a) || (b))` is two subshells: in arithmetic, the two opening brackets close together. */
  #takesArithmetic(opener: string): boolean {
    const start = this.index;
    if (!this.sees(opener) || this.#notArithmetic.has(start)) return false;
    const heredocs = this.#heredocs.slice();
    const isArithmetic = this.tries(() => {
      this.index += opener.length;
      this.#bracketed('(', ')', integer);
      return this.takes(')');
    });
    if (!isArithmetic) {
      this.#notArithmetic.add(start);
      this.#heredocs.splice(0, this.#heredocs.length, ...heredocs);
    }
    return isArithmetic;
  }

  #bracketed(opener: string, closer: string, code: Code): void {
    this.nested(() => {
      while (this.more && !this.takes(closer)) {
        if (this.takes(opener)) this.#bracketed(opener, closer, code);
        else if (!this.#takesQuoted(code === integer ? integer : inDoubleQuotes)) this.#step(code, false);
      }
    });
  }

  /** Steps over `name[…]`, or `[…]` within an array's brackets, if an `=` follows. */
  #skipAssignedElement(enclosing: string): void {
    const [opening, name] = this.peek(SUBSCRIPTED) ?? [];
    if (!opening) return;
    let at = this.index + opening.length;
    for (let depth = 1; depth > 0 && at < this.index + LONGEST_SUBSCRIPT; at++)
      depth += Number(this.source[at] === '[') - Number(this.source[at] === ']');
    if (!/^]\+?=/.test(this.source.slice(at - 1, at + 2))) return;
    this.index += opening.length;
    this.#subscript(name || enclosing);
  }

  /** A subscript is arithmetic, unless the script declares the array associative. */
  #subscript(array: string): void {
    this.#associativeArrays ??= new Set(
      [...this.source.matchAll(/\b(?:declare|local|typeset) +-[a-z]*A[a-z]* +([\w ]+)/g)].flatMap(
        ([, names = '']) => names.match(/\w+/g) ?? [],
      ),
    );
    this.#bracketed('[', ']', this.#associativeArrays.has(array) ? bare : integer);
  }

  /** The inside of `${…}`. */
  #parameter(inArithmetic: boolean, quoted: boolean): void {
    const [head = '', name = ''] = this.peek(PARAMETER) ?? [];
    this.index += head.length;
    if (this.takes('[')) this.#subscript(name);
    const givesDefault = this.peek(/:?[-=+?]/y) !== null;
    const arithmetic = inArithmetic || (this.char === ':' && !givesDefault);
    while (this.more && !this.takes('}')) {
      const plainApostrophe = quoted && givesDefault && this.char === "'";
      if (arithmetic) this.#step(integer, quoted);
      else if (plainApostrophe || !this.#takesQuoted(inDoubleQuotes)) this.#step(bare, quoted);
    }
  }

  #takesHeredocStart(): boolean {
    const [whole, operator = '', dash, word = ''] = (this.char === '<' && this.peek(HEREDOC)) || [];
    if (!whole) return false;
    this.#heredocs.push({ start: this.index + operator.length, word, stripsTabs: dash === '-' });
    this.index += whole.length;
    return true;
  }

  #heredocBody({ start, word, stripsTabs }: Heredoc): void {
    const delimiter = word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3');
    const bodyStart = this.index;
    while (this.more) {
      const line = this.source.slice(this.index, this.find('\n'));
      if ((stripsTabs ? line.replace(/^\t+/, '') : line) === delimiter) break;
      this.index += line.length + 1;
    }
    const bodyEnd = Math.min(this.index, this.end);
    const closingLength = Math.max(0, this.find('\n') - bodyEnd);

    this.index = bodyStart;
    this.#within(bodyEnd, () => {
      if (delimiter === word) while (this.more) this.#step(inDoubleQuotes, true);
      else if (this.#unquotesLiteralBody()) {
        const unquoted = `TARMAC_END_${start}`;
        this.replace(start, word.length, unquoted);
        if (closingLength > 0) this.replace(bodyEnd, closingLength, unquoted);
      }
    });
    this.index = bodyEnd + closingLength + 1;
  }

  /** If the body holds a reference, escapes all else in it that a bare delimiter would expand. */
  #unquotesLiteralBody(): boolean {
    const specials: number[] = [];
    let found = false;
    while (this.more) {
      if (this.takesReference(inDoubleQuotes)) found = true;
      else if ('\\$`'.includes(this.source.charAt(this.index++))) specials.push(this.index - 1);
    }
    if (found) for (const at of specials) this.replace(at, 0, '\\');
    return found;
  }
}

export const parseBash = (source: string): ScriptParts =>
  source.includes('$') ? new BashScanner(source).parts() : [source];
