import { parsedBy, Scanner, type ScriptParts } from './scanner.ts';

const asValue = parsedBy('JSON.parse');

const WORD = /[\p{ID_Continue}$]+|\+\+|--/uy;
const REGULAR_EXPRESSION = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,500}\]|[^/\\[\n]){1,1000}\//y;
/** After these a slash starts a regular expression; after anything else it divides. */
const BEFORE_AN_OPERAND = /^([(,=:[!&|?{};+\-*%<>~^]?|return|typeof|case|in|of|await|yield|else)$/;

class JavaScriptScanner extends Scanner {
  #previousToken = '';

  protected scan(): void {
    if (this.sees('#!')) {
      // Code goes in front of the script, where a shebang line would no longer be one.
      this.replace(0, 2, '//');
      this.index = this.find('\n');
    }
    this.#code();
  }

  #code(closer?: '}'): void {
    while (this.more && !(closer && this.takes(closer))) {
      if (this.sees('//')) this.index = this.find('\n');
      else if (this.takes('/*')) this.index = this.find('*/') + 2;
      else if (/\s/.test(this.char)) this.index += 1;
      else this.#previousToken = this.#token();
    }
  }

  #token(): string {
    const { char } = this;
    if (this.takesReference(asValue)) return 'value';
    if (char === '"' || char === "'") this.#string(char);
    else if (this.takes('`')) this.#template();
    else if (this.takes('{')) {
      this.#braces();
      return '}';
    } else {
      const pattern = char === '/' && BEFORE_AN_OPERAND.test(this.#previousToken) ? REGULAR_EXPRESSION : WORD;
      const token = this.peek(pattern)?.[0] ?? char;
      this.index += token.length;
      return token;
    }
    return 'string';
  }

  #braces(): void {
    this.#previousToken = '{';
    this.nested(() => this.#code('}'));
  }

  /** `'a$x.output'` becomes `'a'.concat(x, '')`, which starts and binds as the literal did. */
  #string(quote: string): void {
    const start = this.index++;
    let found = false;
    while (this.more && this.char !== '\n' && !this.takes(quote)) {
      const joint = found ? ', ' : '.concat(';
      if (this.takesReference((variable) => `${quote}${joint}${variable}, ${quote}`)) found = true;
      else this.index += this.char === '\\' ? 2 : 1;
    }
    if (!found) return;
    const isKey = /^[{,]$/.test(this.#previousToken) && this.peek(/\s*:/y) !== null;
    if (isKey) this.replace(start, 0, '[');
    this.replace(this.index, 0, isKey ? ')]' : ')');
  }

  #template(): void {
    while (this.more && !this.takes('`')) {
      if (this.takes('${')) this.#braces();
      else if (!this.takesReference((variable) => `\${${variable}}`)) this.index += this.char === '\\' ? 2 : 1;
    }
  }
}

export const parseJavaScript = (source: string): ScriptParts => new JavaScriptScanner(source).parts();
