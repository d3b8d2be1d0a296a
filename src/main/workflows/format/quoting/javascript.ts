import { TarmacError } from '../../../../shared/errors.ts';
import { matchScriptReference } from '../syntax/references.ts';
import { createValueParser, Scanner, type ScriptParts } from './scanner.ts';

const asValue = createValueParser('JSON.parse');

/** A number takes its dot along, and a property's name the dot before it, so that neither passes for something else. */
const WORD = /\d[\w.]*|\.\.\.|(?:\.(?!\$))?[\p{ID_Continue}$#]+|\+\+|--/uy;
const LINE = /.*/y;
const REGULAR_EXPRESSION = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,500}\]|[^/\\[\n]){1,1000}\//y;
/** After these an operand comes, so a slash starts a regular expression and a brace an object. */
const OPERATOR =
  /^([(,=:[!&|?+\-*/%<>~^]|\.\.\.|\$\{|return|typeof|void|delete|new|throw|case|in|instanceof|of|await|yield)$/;
/** After these a statement comes, so a slash starts a regular expression and a brace a block. */
const BEFORE_A_STATEMENT = /^([{};]?|do|else|\(condition\))$/;

class JavaScriptScanner extends Scanner {
  #previousToken = '';

  protected scan(): void {
    if (this.isAt('#!')) {
      // Code goes in front of the script, where a shebang line would no longer be one.
      this.replace(0, 2, '//');
      this.index = this.find('\n');
    }
    this.#code();
  }

  #code(closer?: '}'): void {
    /** The token before each open bracket. */
    const heads: string[] = [];
    for (this.#skipGaps(); this.hasMore && !(closer && this.consume(closer)); this.#skipGaps()) {
      if (this.char === '(') heads.push(this.#previousToken);
      const endsCondition = this.char === ')' && /^(if|while|for)$/.test(heads.pop() ?? '');
      const token = this.#token();
      this.#previousToken = endsCondition ? '(condition)' : token;
    }
  }

  #skipGaps(): void {
    while (this.hasMore) {
      if (this.isAt('//')) this.index += this.peek(LINE)?.[0].length ?? 0;
      else if (this.consume('/*')) this.index = this.find('*/') + 2;
      else if (/\s/.test(this.char)) this.index += 1;
      else return;
    }
  }

  /** Steps over a token, and returns its text or, for a literal, `0`. */
  #token(): string {
    const { char } = this;
    const wantsOperand = OPERATOR.test(this.#previousToken);
    if (this.consumeReference(asValue)) return '0';
    if (char === '"' || char === "'") this.#string(char);
    else if (this.consume('`')) this.#template();
    else if (this.consume('{')) {
      const isObject = wantsOperand && !/[:>]/.test(this.#previousToken);
      this.#braces('{');
      if (!isObject) return '}';
    } else if (!((wantsOperand || BEFORE_A_STATEMENT.test(this.#previousToken)) && this.#consumeRegExp())) {
      const token = this.peek(WORD)?.[0] ?? char;
      this.index += token.length;
      // TypeScript's `!` clings to the operand before it.
      if (token === '!' && /[\w)\]]/.test(this.source.charAt(this.index - 2))) return this.#previousToken;
      return token === 'of' && wantsOperand ? '0' : token;
    }
    return '0';
  }

  #consumeRegExp(): boolean {
    const pattern = this.peek(REGULAR_EXPRESSION)?.[0];
    if (!pattern) return false;
    for (const { index } of pattern.matchAll(/\\.|\$/g)) {
      const reference = matchScriptReference(pattern, index);
      if (reference)
        throw new TarmacError(
          'invalid_workflow',
          `${reference.raw} cannot stand in a regular expression literal. Put it in a string, and give that to RegExp`,
        );
    }
    this.index += pattern.length;
    return true;
  }

  #braces(opener: string): void {
    this.#previousToken = opener;
    this.nested(() => this.#code('}'));
  }

  /** `'a$x.output'` becomes `'a'.concat(x, '')`, which starts and binds as the literal did. */
  #string(quote: string): void {
    const start = this.index++;
    let found = false;
    while (this.hasMore && this.char !== '\n' && !this.consume(quote)) {
      const joint = found ? ', ' : '.concat(';
      if (this.consumeReference((variable) => `${quote}${joint}${variable}, ${quote}`)) found = true;
      else this.index += this.char === '\\' ? 2 : 1;
    }
    if (!found) return;
    const end = this.index;
    this.#skipGaps();
    const isKey = /^[{,]$/.test(this.#previousToken) && /[:(]/.test(this.char);
    if (isKey) this.replace(start, 0, '[');
    this.replace(end, 0, isKey ? ')]' : ')');
  }

  #template(): void {
    while (this.hasMore && !this.consume('`')) {
      if (this.consume('${')) this.#braces('${');
      else if (!this.consumeReference((variable) => `\${${variable}}`)) this.index += this.char === '\\' ? 2 : 1;
    }
  }
}

export const parseJavaScript = (source: string): ScriptParts => new JavaScriptScanner(source).parts();
