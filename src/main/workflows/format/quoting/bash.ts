// The commands of bash, as far as they decide where a word, a comment, a heredoc or a substitution ends.
import { matchScriptReference } from '../syntax/references.ts';
import { BashWordScanner, CONTINUATION, inDoubleQuotes } from './bash-words.ts';
import type { ScriptParts } from './scanner.ts';

interface Heredoc {
  start: number;
  word: string;
  stripsTabs: boolean;
}

/** `;;` stands for any end of a branch of `case`. */
type Closer = ')' | '}' | ';;';

const ENDS_WORD = /[ \t\n;&|()<>]/;
/** A command may follow each of these. */
const RESERVED = /^(?:[!{}]|if|elif|then|else|fi|while|until|do|done|time|-p|coproc)$/;
const DECLARES = /^(?:declare|local|typeset|readonly)$/;
const ASSIGNMENT = /^\w*\+?=/;
const HEREDOC_WORD = /(?:'[^'\n]*'|"[^"\n]*"|\\.|[^ \t\n;&|<>()'"\\])+/y;
const SUBSCRIPTED = /(\w*)\[/y;
const MAX_SUBSCRIPT_CHARS = 1000;

const getLeadingName = (word: string) => word.replace(/\W.*/s, '');

class BashScanner extends BashWordScanner {
  /** Those whose bodies start on the next line. */
  #heredocs: Heredoc[] = [];
  #inBrackets = false;

  protected scan(): void {
    this.#commands();
  }

  protected substitution(closer?: ')' | '}'): void {
    const [waiting, inBrackets] = [this.#heredocs, this.#inBrackets];
    [this.#heredocs, this.#inBrackets] = [[], closer === ')'];
    this.withUse('text', () => this.#commands(closer));
    // In `$(cat <<END)` the body comes after the brackets.
    if (closer) for (const heredoc of this.#heredocs) waiting.push(heredoc);
    [this.#heredocs, this.#inBrackets] = [waiting, inBrackets];
  }

  #commands(closer?: Closer): void {
    for (this.#skipLines(); this.hasMore; this.#skipLines()) {
      if (closer === ';;' ? this.#endsBranch() : closer && this.consume(closer)) return;
      if (this.consumeArithmetic('((')) continue;
      if (this.consume('(')) this.nested(() => this.#commands(')'));
      else if (/[;&|)]/.test(this.char)) this.index += 1;
      else this.#command();
    }
  }

  #endsBranch(): boolean {
    return this.consume(';;&') || this.consume(';;') || this.consume(';&') || this.#isAtWord('esac');
  }

  /** A reserved word, or a simple command up to the operator or the line break that ends it. */
  #command(): void {
    let name: string | undefined;
    let declaresAssociative = false;
    for (let first = true; this.hasMore && !/[\n;&|()]/.test(this.char); first = false, this.#skipBlanks()) {
      if (this.#consumeRedirection()) continue;
      this.#skipAssignedElement(name !== undefined);
      const word = this.#word();
      if (first && this.#finishesCompound(word)) return;
      if (DECLARES.test(name ?? '')) {
        declaresAssociative ||= /^-\w*A/.test(word);
        if (declaresAssociative) this.associativeArrays.add(getLeadingName(word));
      } else if (!ASSIGNMENT.test(word)) name ??= word;
    }
  }

  /** If `word` is reserved, steps over whatever belongs to it and is no command. */
  #finishesCompound(word: string): boolean {
    if (word === 'case') this.nested(() => this.#case());
    else if (word === '{') this.nested(() => this.#commands('}'));
    else if (word === '[[') this.#conditional();
    else if (word === 'function') this.#nextWord();
    else return RESERVED.test(word);
    return true;
  }

  #case(): void {
    this.#nextWord();
    if (this.#nextWord() !== 'in') return;
    for (this.#skipLines(); this.hasMore && !this.#isAtWord('esac'); this.#skipLines()) {
      while (this.hasMore && !this.consume(')')) this.#wordOrOperator();
      this.#commands(';;');
    }
    this.#word();
  }

  #conditional(): void {
    for (let word = ''; this.hasMore && word !== ']]'; ) {
      word = this.#wordOrOperator();
      if (word !== '=~') continue;
      this.#skipBlanks();
      while (this.hasMore && !/[ \t\n;&)]/.test(this.char)) {
        if (this.consume('(')) this.bracketed('(', ')');
        else this.piece();
      }
    }
  }

  #isAtWord(word: string): boolean {
    return this.isAt(word) && ENDS_WORD.test(this.source[this.index + word.length] ?? ' ');
  }

  #nextWord(): string {
    this.#skipLines();
    return this.#word();
  }

  #wordOrOperator(): string {
    const word = this.#nextWord();
    if (word === '') this.index += 1;
    else this.#skipBlanks();
    return word;
  }

  /** Steps over a word, and returns its start as it is written. */
  #word(): string {
    const start = this.index;
    const soFar = () => this.source.slice(start, Math.min(this.index, start + 200)).replaceAll(CONTINUATION, '');
    while (this.hasMore) {
      if (this.consume('<(') || this.consume('>(')) this.substitution(')');
      else if (ENDS_WORD.test(this.char)) break;
      // `!((` is more often a negated sum than a pattern.
      else if (/[?*+@!]/.test(this.char) && !this.isAt('!((') && this.consume(`${this.char}(`))
        this.bracketed('(', ')');
      else if (this.consume('=(')) this.nested(() => this.#elements(getLeadingName(soFar())));
      else this.piece();
    }
    return soFar();
  }

  /** The inside of `array=(…)`. */
  #elements(array: string): void {
    for (this.#skipLines(); this.hasMore && !this.consume(')'); this.#skipLines()) {
      if (this.char === '[' && this.#isAtAssignedElement() !== false && this.consume('[')) {
        this.subscript(array);
        this.#word();
      } else if (this.#word() === '') {
        // An operator is a syntax error here, after which bash goes on with the next line.
        this.index = this.find('\n');
        return;
      }
    }
  }

  /** Steps over the `name[…]` of an assignment. A command such as `declare` evaluates even a key. */
  #skipAssignedElement(isArgument: boolean): void {
    const [opening, name] = this.peek(SUBSCRIPTED) ?? [];
    if (!opening || !name || (isArgument && !this.#isAtAssignedElement())) return;
    this.index += opening.length;
    this.subscript(isArgument ? undefined : name);
  }

  /** Whether an `=` follows the next square brackets. Undefined if they are too long to tell. */
  #isAtAssignedElement(): boolean | undefined {
    let at = this.find('[') + 1;
    for (let depth = 1, end = at + MAX_SUBSCRIPT_CHARS; depth > 0 && at < this.end; at++) {
      if (at === end) return undefined;
      depth += Number(this.source[at] === '[') - Number(this.source[at] === ']');
    }
    return /^]\+?=/.test(this.source.slice(at - 1, at + 2));
  }

  #skipBlanks(): void {
    do this.skipContinuations();
    while (this.consume(' ') || this.consume('\t'));
    if (this.char === '#') this.index = this.find('\n');
  }

  #skipLines(): void {
    for (this.#skipBlanks(); this.consume('\n'); this.#skipBlanks())
      for (const heredoc of this.#heredocs.splice(0)) this.#heredocBody(heredoc);
  }

  #consumeRedirection(): boolean {
    const start = this.index;
    const descriptor = this.peek(/\d*(?=[<>](?!\())/y)?.[0];
    if (descriptor === undefined) return false;
    this.index += descriptor.length;
    const operator = ['<<<', '<<-', '<<', '>&', '<&', '>>', '>|', '<>', '<', '>'].find((candidate) =>
      this.consume(candidate),
    );
    const [length, edits] = [this.index - start, this.editCount];
    this.#skipBlanks();
    if (operator === '<<' || operator === '<<-') {
      const word = this.peek(HEREDOC_WORD)?.[0] ?? '';
      if (word) this.#heredocs.push({ start: this.index, word, stripsTabs: operator === '<<-' });
      this.index += word.length;
      return true;
    }
    const word = this.#word();
    if (operator === '>&' && Number(descriptor || 1) === 1 && this.editCount > edits)
      this.#redirectBoth(start, length, word);
    return true;
  }

  /** Bash expands the name in `>&FILE` twice, and that in `&>FILE`, which means the same, once. */
  #redirectBoth(start: number, length: number, word: string): void {
    const unquoted = word.replaceAll('"', '');
    const reference = matchScriptReference(unquoted, 0);
    const code = (_: string, value: string) => (/^\d+$/.test(value) ? '>&' : '&>');
    this.replace(start, length, reference?.raw === unquoted ? { reference, code } : '&>');
  }

  #heredocBody({ start, word, stripsTabs }: Heredoc): void {
    const delimiter = word.replace(/\$?'([^']*)'|\$?"([^"]*)"|\\(.)/g, '$1$2$3');
    const expands = delimiter === word;
    const [bodyEnd, closingEnd] = this.#closingLine(delimiter, expands, stripsTabs);
    if (expands) {
      const pattern = stripsTabs ? /\\[\s\S]|(?<![^\n])\t+/g : /\\[\s\S]/g;
      const replacement = (match: string) => (match === CONTINUATION || match[0] === '\t' ? '' : match);
      this.rescan(bodyEnd, { pattern, replacement }, () => {
        while (this.hasMore) this.step(inDoubleQuotes, 'heredoc');
        this.#heredocs = [];
      });
    } else {
      this.scanUpTo(bodyEnd, () => {
        if (!this.#unquotesLiteralBody()) return;
        const unquoted = `TARMAC_END_${start}`;
        this.replace(start, word.length, unquoted);
        if (bodyEnd < this.source.length) this.replace(bodyEnd, closingEnd - bodyEnd, unquoted);
      });
    }
    this.index = closingEnd + Number(this.source[closingEnd] === '\n');
  }

  /** Where the line that closes a heredoc starts, and where the delimiter in it ends. */
  #closingLine(delimiter: string, expands: boolean, stripsTabs: boolean): [number, number] {
    const lines = expands ? /[^\n\\]*(?:\\[\s\S]?[^\n\\]*)*/y : /[^\n]*/y;
    for (let at = this.index; at < this.end; at = lines.lastIndex + 1) {
      lines.lastIndex = at;
      const written = lines.exec(this.source)?.[0] ?? '';
      const line = (stripsTabs ? written.replace(/^\t+/, '') : written).replaceAll(CONTINUATION, '');
      // Bash lets the bracket that closes a substitution stand on this line.
      const closes = line === delimiter || (this.#inBrackets && line.startsWith(delimiter) && line.includes(')'));
      if (closes) return [at, lines.lastIndex - (line.length - delimiter.length)];
    }
    return [this.end, this.end];
  }

  /** If the body holds a reference, escapes all else in it that a bare delimiter would expand. */
  #unquotesLiteralBody(): boolean {
    const specials: number[] = [];
    let found = false;
    while (this.hasMore) {
      if (this.consumeValue(inDoubleQuotes)) found = true;
      else if ('\\$`'.includes(this.source.charAt(this.index++))) specials.push(this.index - 1);
    }
    if (found) for (const at of specials) this.replace(at, 1, `\\${this.source[at]}`);
    return found;
  }
}

export const parseBash = (source: string): ScriptParts =>
  source.includes('$') ? new BashScanner(source).parts() : [source];
