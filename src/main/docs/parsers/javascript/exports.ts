import type { Node } from 'oxc-parser';
import { groupBy, uniqueBy } from '../../../../shared/collections.ts';
import type { Declaration, Origin, OwnExport, Source } from '../source.ts';
import { type Declared, declaredBy, docBefore, shapeOf, unwrapped } from './declarations.ts';
import { type Imports, requiredBy } from './imports.ts';
import { bare, isCall, isFunction, type Maybe, nameOf, pathOf, propertiesOf, type Syntax, stringOf } from './syntax.ts';

export const topLevelDeclarations = (syntax: Syntax): Declared[] =>
  syntax.program.body.flatMap((statement) => {
    const isExport = statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration';
    return declaredBy(syntax, isExport ? statement.declaration : statement, statement);
  });

/** A name may be declared as a type and as a value, and a function once for each overload. */
function merged(declared: Declared[]): Declaration[] {
  const overloads = declared.filter(({ node }) => node.type === 'TSDeclareFunction').map((each) => each.describe());
  const signature = overloads.map((overload) => overload.signature).join('\n');
  const all = declared.filter(({ node }) => node.type !== 'TSModuleDeclaration' || declared.length === 1);
  return uniqueBy(
    all.map((each) => each.describe()),
    ({ kind }) => kind,
  ).map((each) => (each.kind === 'function' && signature ? { ...each, signature } : each));
}

const MOST_ALIASES = 10;

class ExportReader {
  readonly exports: OwnExport[] = [];
  readonly exportsAllOf: string[] = [];
  private readonly locals: Map<string, Declared[]>;

  constructor(
    private readonly syntax: Syntax,
    private readonly imports: Imports,
    declared: Declared[],
  ) {
    this.locals = groupBy(declared, ({ name }) => name);
  }

  private place({ start }: Node) {
    return { doc: docBefore(this.syntax, start), line: this.syntax.lineAt(start) };
  }

  private reexport(name: string, origin: Origin, statement: Node): void {
    const what = origin.name === name ? name : `${origin.name} as ${name}`;
    const signature = statement.type.startsWith('Export')
      ? `export ${origin.name === '*' ? what : `{ ${what} }`} from '${origin.from}'`
      : `exports.${name} = require('${origin.from}')${['default', '*'].includes(origin.name) ? '' : `.${origin.name}`}`;
    const kind = 'exportKind' in statement && statement.exportKind === 'type' ? 'type' : 'value';
    this.exports.push({ name, origin, declaration: { kind, signature, ...this.place(statement) } });
  }

  /** Whether a value is a function, perhaps wrapped or under another name. */
  private holdsFunction(given: Maybe, depth = 0): boolean {
    const node = unwrapped(given);
    if (node?.type !== 'Identifier' || depth > MOST_ALIASES) return isFunction(node);
    return this.locals.get(node.name)?.some((each) => this.holdsFunction(each.node, depth + 1)) ?? false;
  }

  private local(name: string, localName: string, doc: string | null = null): void {
    const declared = this.locals.get(localName) ?? [];
    const isCallable = declared.some(({ node }) => this.holdsFunction(node));
    for (const each of merged(declared)) {
      const kind = each.kind === 'value' && isCallable ? 'function' : each.kind;
      this.exports.push({ name, declaration: { ...each, kind, doc: each.doc ?? doc } });
    }
  }

  /** Exports an expression. `holder` is the statement or the property that it stands in. */
  private expression(name: string, value: Node, holder: Node): void {
    const origin = this.imports.originOf(value);
    const named = unwrapped(value);
    const place = this.place(holder);
    if (origin) this.reexport(name, origin, holder);
    else if (named?.type === 'Identifier' && this.locals.has(named.name)) this.local(name, named.name, place.doc);
    else {
      const shape = shapeOf(this.syntax, holder.start, value);
      const signature = shape.signature.replace(/:$/, '') || name;
      this.exports.push({ name, declaration: { ...shape, signature, ...place } });
    }
  }

  private wholeModule(value: Node, statement: Node): void {
    const object = bare(value);
    const from = requiredBy(value);
    if (from) this.exportsAllOf.push(from);
    if (object?.type !== 'ObjectExpression') {
      this.expression('default', value, statement);
      return;
    }
    for (const property of object.properties) {
      const spread = property.type === 'SpreadElement' && this.imports.originOf(property.argument);
      const name = nameOf(property);
      if (spread) this.exportsAllOf.push(spread.from);
      else if (name && property.type === 'Property') this.expression(name, property.value, property);
    }
  }

  /** `module.exports = …` and `exports.name = …`, also in a chain of assignments. */
  private assignment(given: Maybe, statement: Node): void {
    const targets: string[] = [];
    let value = bare(given);
    for (; value?.type === 'AssignmentExpression'; value = bare(value.right)) targets.push(pathOf(value.left) ?? '');
    // Compilers begin with `exports.a = exports.b = void 0`.
    if (!value || (value.type === 'UnaryExpression' && value.operator === 'void')) return;
    for (const target of targets) {
      const [, name] = /^(?:module\.)?exports\.([^.]+)$/.exec(target) ?? [];
      if (target === 'module.exports') this.wholeModule(value, statement);
      else if (name && name !== '__esModule') this.expression(name, value, statement);
    }
  }

  /** How the TypeScript compiler writes re-exports in CommonJS. */
  private compiled(call: Node, statement: Node): void {
    if (!isCall(call)) return;
    const [first, key, descriptor] = call.arguments;
    const from = nameOf(call.callee) === '__exportStar' && requiredBy(first);
    if (from) this.exportsAllOf.push(from);
    if (pathOf(call.callee) !== 'Object.defineProperty' || pathOf(first) !== 'exports') return;
    const [name, getter] = [stringOf(key), propertiesOf(descriptor).get('get')];
    const [only] = isFunction(getter) && getter.body?.type === 'BlockStatement' ? getter.body.body : [];
    const origin = only?.type === 'ReturnStatement' && this.imports.originOf(only.argument);
    if (name && origin) this.reexport(name, origin, statement);
  }

  read(statement: Node): void {
    switch (statement.type) {
      case 'ExportAllDeclaration': {
        const [name, from] = [nameOf(statement.exported), statement.source.value];
        if (name) this.reexport(name, { from, name: '*' }, statement);
        else this.exportsAllOf.push(from);
        break;
      }
      case 'ExportNamedDeclaration':
        for (const { name } of declaredBy(this.syntax, statement.declaration, statement)) this.local(name, name);
        for (const { local, exported } of statement.specifiers) {
          const [name, from] = [nameOf(exported) ?? '', statement.source?.value];
          if (from) this.reexport(name, { from, name: nameOf(local) ?? '' }, statement);
          else this.expression(name, local, statement);
        }
        break;
      case 'ExportDefaultDeclaration': {
        const [declared] = declaredBy(this.syntax, statement.declaration, statement);
        if (declared) this.local('default', declared.name);
        else this.expression('default', statement.declaration, statement);
        break;
      }
      case 'TSExportAssignment':
        this.wholeModule(statement.expression, statement);
        break;
      case 'VariableDeclaration':
        for (const { init } of statement.declarations) this.assignment(init, statement);
        break;
      case 'ExpressionStatement':
        this.assignment(statement.expression, statement);
        this.compiled(statement.expression, statement);
    }
  }
}

export function exportsOf(
  syntax: Syntax,
  imports: Imports,
  declared: Declared[],
): Pick<Source, 'exports' | 'exportsAllOf'> {
  const reader = new ExportReader(syntax, imports, declared);
  for (const statement of syntax.program.body) reader.read(statement);
  const exports = uniqueBy(reader.exports, ({ name, declaration }) => `${declaration.kind} ${name}`);
  return { exports, exportsAllOf: reader.exportsAllOf };
}
