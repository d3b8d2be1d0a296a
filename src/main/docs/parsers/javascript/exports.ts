import type { Node } from 'oxc-parser';
import { groupBy, uniqueBy } from '../../../../shared/collections.ts';
import type { ImportOrigin, ParsedDeclaration, ParsedExport, ParsedSource } from '../model/parsed-source.ts';
import {
  type DeclaredName,
  describeShape,
  listDeclaredNames,
  readDocComment,
  unwrapComponent,
} from './declarations.ts';
import { type FileImports, getRequiredModule } from './imports.ts';
import {
  getDottedName,
  getName,
  getProperties,
  getString,
  isCall,
  isFunction,
  type MaybeNode,
  type SyntaxTree,
  unwrapExpression,
} from './syntax.ts';

export const listTopLevelDeclarations = (syntax: SyntaxTree): DeclaredName[] =>
  syntax.program.body.flatMap((statement) => {
    const isExport = statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration';
    return listDeclaredNames(syntax, isExport ? statement.declaration : statement, statement);
  });

/** A name may be declared as a type and as a value, and a function once for each overload. */
function mergeDeclarations(declared: DeclaredName[]): ParsedDeclaration[] {
  const overloads = declared
    .filter(({ node }) => node.type === 'TSDeclareFunction')
    .map((overload) => overload.describe());
  const signature = overloads.map((overload) => overload.signature).join('\n');
  const all = declared.filter(({ node }) => node.type !== 'TSModuleDeclaration' || declared.length === 1);
  return uniqueBy(
    all.map((binding) => binding.describe()),
    ({ kind }) => kind,
  ).map((declaration) => (declaration.kind === 'function' && signature ? { ...declaration, signature } : declaration));
}

const MAX_ALIAS_DEPTH = 10;

class ExportReader {
  readonly exports: ParsedExport[] = [];
  readonly starExports: string[] = [];
  private readonly locals: Map<string, DeclaredName[]>;

  constructor(
    private readonly syntax: SyntaxTree,
    private readonly imports: FileImports,
    declared: DeclaredName[],
  ) {
    this.locals = groupBy(declared, ({ name }) => name);
  }

  private getDocAndLine({ start }: Node) {
    return { doc: readDocComment(this.syntax, start), line: this.syntax.lineAt(start) };
  }

  private addReexport(name: string, origin: ImportOrigin, statement: Node): void {
    const specifier = origin.name === name ? name : `${origin.name} as ${name}`;
    const signature = statement.type.startsWith('Export')
      ? `export ${origin.name === '*' ? specifier : `{ ${specifier} }`} from '${origin.from}'`
      : `exports.${name} = require('${origin.from}')${['default', '*'].includes(origin.name) ? '' : `.${origin.name}`}`;
    const kind = 'exportKind' in statement && statement.exportKind === 'type' ? 'type' : 'value';
    this.exports.push({ name, origin, declaration: { kind, signature, ...this.getDocAndLine(statement) } });
  }

  /** Whether a value is a function, perhaps wrapped or under another name. */
  private isFunctionValue(expression: MaybeNode, depth = 0): boolean {
    const node = unwrapComponent(expression);
    if (node?.type !== 'Identifier' || depth > MAX_ALIAS_DEPTH) return isFunction(node);
    return this.locals.get(node.name)?.some((binding) => this.isFunctionValue(binding.node, depth + 1)) ?? false;
  }

  private addLocal(name: string, localName: string, doc: string | null = null): void {
    const declared = this.locals.get(localName) ?? [];
    const isCallable = declared.some(({ node }) => this.isFunctionValue(node));
    for (const declaration of mergeDeclarations(declared)) {
      const kind = declaration.kind === 'value' && isCallable ? 'function' : declaration.kind;
      this.exports.push({ name, declaration: { ...declaration, kind, doc: declaration.doc ?? doc } });
    }
  }

  /** `parent` is the statement or the property that holds the expression. */
  private addExpression(name: string, value: Node, parent: Node): void {
    const origin = this.imports.findOrigin(value);
    const named = unwrapComponent(value);
    const docAndLine = this.getDocAndLine(parent);
    if (origin) this.addReexport(name, origin, parent);
    else if (named?.type === 'Identifier' && this.locals.has(named.name))
      this.addLocal(name, named.name, docAndLine.doc);
    else {
      const shape = describeShape(this.syntax, parent.start, value);
      const signature = shape.signature.replace(/:$/, '') || name;
      this.exports.push({ name, declaration: { ...shape, signature, ...docAndLine } });
    }
  }

  private addWholeModule(value: Node, statement: Node): void {
    const object = unwrapExpression(value);
    const from = getRequiredModule(value);
    if (from) this.starExports.push(from);
    if (object?.type !== 'ObjectExpression') {
      this.addExpression('default', value, statement);
      return;
    }
    for (const property of object.properties) {
      const spread = property.type === 'SpreadElement' && this.imports.findOrigin(property.argument);
      const name = getName(property);
      if (spread) this.starExports.push(spread.from);
      else if (name && property.type === 'Property') this.addExpression(name, property.value, property);
    }
  }

  /** `module.exports = …` and `exports.name = …`, also in a chain of assignments. */
  private readAssignment(expression: MaybeNode, statement: Node): void {
    const targets: string[] = [];
    let value = unwrapExpression(expression);
    for (; value?.type === 'AssignmentExpression'; value = unwrapExpression(value.right))
      targets.push(getDottedName(value.left) ?? '');
    // Compilers begin with `exports.a = exports.b = void 0`.
    if (!value || (value.type === 'UnaryExpression' && value.operator === 'void')) return;
    for (const target of targets) {
      const [, name] = /^(?:module\.)?exports\.([^.]+)$/.exec(target) ?? [];
      if (target === 'module.exports') this.addWholeModule(value, statement);
      else if (name && name !== '__esModule') this.addExpression(name, value, statement);
    }
  }

  /** How the TypeScript compiler writes re-exports in CommonJS. */
  private readCompiledReexport(call: Node, statement: Node): void {
    if (!isCall(call)) return;
    const [first, key, descriptor] = call.arguments;
    const from = getName(call.callee) === '__exportStar' && getRequiredModule(first);
    if (from) this.starExports.push(from);
    if (getDottedName(call.callee) !== 'Object.defineProperty' || getDottedName(first) !== 'exports') return;
    const [name, getter] = [getString(key), getProperties(descriptor).get('get')];
    const [only] = isFunction(getter) && getter.body?.type === 'BlockStatement' ? getter.body.body : [];
    const origin = only?.type === 'ReturnStatement' && this.imports.findOrigin(only.argument);
    if (name && origin) this.addReexport(name, origin, statement);
  }

  read(statement: Node): void {
    switch (statement.type) {
      case 'ExportAllDeclaration': {
        const [name, from] = [getName(statement.exported), statement.source.value];
        if (name) this.addReexport(name, { from, name: '*' }, statement);
        else this.starExports.push(from);
        break;
      }
      case 'ExportNamedDeclaration':
        for (const { name } of listDeclaredNames(this.syntax, statement.declaration, statement))
          this.addLocal(name, name);
        for (const { local, exported } of statement.specifiers) {
          const [name, from] = [getName(exported) ?? '', statement.source?.value];
          if (from) this.addReexport(name, { from, name: getName(local) ?? '' }, statement);
          else this.addExpression(name, local, statement);
        }
        break;
      case 'ExportDefaultDeclaration': {
        const [declared] = listDeclaredNames(this.syntax, statement.declaration, statement);
        if (declared) this.addLocal('default', declared.name);
        else this.addExpression('default', statement.declaration, statement);
        break;
      }
      case 'TSExportAssignment':
        this.addWholeModule(statement.expression, statement);
        break;
      case 'VariableDeclaration':
        for (const { init } of statement.declarations) this.readAssignment(init, statement);
        break;
      case 'ExpressionStatement':
        this.readAssignment(statement.expression, statement);
        this.readCompiledReexport(statement.expression, statement);
    }
  }
}

export function findExports(
  syntax: SyntaxTree,
  imports: FileImports,
  declared: DeclaredName[],
): Pick<ParsedSource, 'exports' | 'starExports'> {
  const reader = new ExportReader(syntax, imports, declared);
  for (const statement of syntax.program.body) reader.read(statement);
  const exports = uniqueBy(reader.exports, ({ name, declaration }) => `${declaration.kind} ${name}`);
  return { exports, starExports: reader.starExports };
}
