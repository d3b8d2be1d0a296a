// How a declaration reads in a reference: its signature, its doc comment and its outline.
import type { Node } from 'oxc-parser';
import { withoutSecretLiterals, withoutSecrets } from '../../secrets.ts';
import { type Declaration, firstParagraph } from '../source.ts';
import { bare, isCall, isFunction, type Maybe, type NodeOf, nameOf, type Syntax } from './syntax.ts';

type Shape = Omit<Declaration, 'doc' | 'line'>;
type Class = NodeOf<'ClassDeclaration' | 'ClassExpression'>;

const isClass = (node: Maybe): node is Class => node?.type === 'ClassDeclaration' || node?.type === 'ClassExpression';

/** Calls that give back the function they are given. */
const WRAPPERS = new Set(['memo', 'forwardRef', 'observer']);

export function unwrapped(given: Maybe): Node | undefined {
  const node = bare(given);
  return isCall(node) && WRAPPERS.has(nameOf(node.callee) ?? '') ? unwrapped(node.arguments[0]) : node;
}

/** The text from `start` up to `end`, less what would lead on to a body or a value. */
const head = ({ text }: Syntax, start: number, end: number) =>
  withoutSecretLiterals(
    text
      .slice(start, end)
      .trimEnd()
      .replace(/(?:=>\s*\(?|[=;])$/, '')
      .trimEnd(),
  );

export function docBefore(syntax: Syntax, offset: number): string | null {
  let comment = syntax.commentBefore(offset);
  // A directive to a linter stands between the two.
  while (comment?.type === 'Line') comment = syntax.commentBefore(comment.start);
  if (comment?.type !== 'Block' || !comment.value.startsWith('*')) return null;
  const doc = firstParagraph(comment.value.split('\n').map((line) => line.replace(/^\s*\*+/, '')));
  return doc && withoutSecrets(doc);
}

/** Where a function's body begins, or a declaration without one ends. */
function bodyStart(syntax: Syntax, node: Node): number {
  if (!isFunction(node) || !node.body) return node.end;
  if (node.type !== 'ArrowFunctionExpression') return node.body.start;
  return syntax.text.lastIndexOf('=>', node.body.start);
}

function publicMembers(syntax: Syntax, { body }: Class): string[] {
  const overloaded = new Set<string | undefined>();
  return body.body.flatMap((member) => {
    if (!('key' in member) || member.key.type === 'PrivateIdentifier') return [];
    const name = nameOf(member);
    if (member.accessibility === 'private' || member.accessibility === 'protected' || name?.startsWith('_')) return [];
    const { value } = member;
    if (value?.type === 'TSEmptyBodyFunctionExpression') overloaded.add(name);
    else if (overloaded.has(name)) return [];
    const hasParameters = isFunction(value) || value?.type === 'TSEmptyBodyFunctionExpression';
    const end = hasParameters ? bodyStart(syntax, value) : (value?.start ?? member.end);
    const doc = docBefore(syntax, member.start);
    return [...(doc ? [`  /** ${doc} */`] : []), `  ${head(syntax, member.start, end)};`];
  });
}

/** What begins at `start` and has `value` as its value, or is `value`. */
export function shapeOf(syntax: Syntax, start: number, given: Node): Shape {
  const value = bare(given) ?? given;
  if (isFunction(value) || value.type === 'TSDeclareFunction') {
    // The bracket of `(() => {}) satisfies Handler` closes after the body.
    const lead = value === given ? '' : syntax.text.slice(start, value.start).replace(/\($/, '');
    return { kind: 'function', signature: lead + head(syntax, lead ? value.start : start, bodyStart(syntax, value)) };
  }
  if (isClass(value)) {
    const signature = head(syntax, Math.max(start, value.decorators?.at(-1)?.end ?? 0), value.body.start)
      .trimStart()
      .replace(/^export (default )?(?=(abstract )?class)/, '');
    const members = publicMembers(syntax, value);
    return {
      kind: 'class',
      signature,
      outline: members.length > 0 ? [`${signature} {`, ...members, '}'].join('\n') : undefined,
    };
  }
  if (value.type === 'TSEnumDeclaration') {
    const signature = head(syntax, start, value.id.end);
    const members = value.body.members.map(({ id }) => `  ${syntax.source(id)},`);
    return { kind: 'type', signature, outline: [`${signature} {`, ...members, '}'].join('\n') };
  }
  if (value.type === 'TSInterfaceDeclaration' || value.type === 'TSTypeAliasDeclaration') {
    const end = value.type === 'TSInterfaceDeclaration' ? value.body.start : (value.typeParameters ?? value.id).end;
    return { kind: 'type', signature: head(syntax, start, end), outline: withoutSecrets(syntax.source(value)) };
  }
  if (value.type === 'TSModuleDeclaration') return { kind: 'value', signature: head(syntax, start, value.id.end) };
  const signature = head(syntax, start, given.start).replace(/\s*=\s*\($/, '');
  const inner = unwrapped(value);
  if (!isFunction(inner)) return { kind: 'value', signature };
  const parameters = head(syntax, inner.start, bodyStart(syntax, inner)).replace(/\s+/g, ' ');
  return {
    kind: 'function',
    signature,
    outline: `${signature}\n// wraps ${parameters.replace(/(?<=\() |,? (?=\))/g, '')}`,
  };
}

/** The names that a pattern binds. */
function boundBy(pattern: Maybe): NodeOf<'Identifier'>[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ObjectPattern':
      return pattern.properties.flatMap((each) => boundBy(each.type === 'Property' ? each.value : each));
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundBy);
    case 'AssignmentPattern':
      return boundBy(pattern.left);
    case 'RestElement':
      return boundBy(pattern.argument);
    default:
      return [];
  }
}

export interface Declared {
  name: string;
  node: Node;
  /** Most of what a file declares is never exported, so this is worked out when asked for. */
  describe(): Declaration;
}

/** What a top-level statement declares. `statement` includes any `export`, which the doc comment stands before. */
export function declaredBy(syntax: Syntax, node: Maybe, statement: Node): Declared[] {
  const start = Math.min(statement.start, (isClass(node) && node.decorators?.[0]?.start) || statement.start);
  const about = (id: Node) => ({ doc: docBefore(syntax, start), line: syntax.lineAt(id.start) });
  if (node?.type === 'VariableDeclaration') {
    return node.declarations.flatMap(({ id, init }) =>
      boundBy(id).map((bound): Declared => {
        const value = bound === id ? init : undefined;
        const isTypedAsFunction = bound.typeAnnotation?.typeAnnotation.type === 'TSFunctionType';
        const describe = (): Declaration => {
          const shape: Shape = value
            ? shapeOf(syntax, id.start, value)
            : { kind: 'value', signature: syntax.source(bound) };
          const kind = isTypedAsFunction ? 'function' : shape.kind;
          const outline = shape.outline && `${node.kind} ${shape.outline}`;
          return { ...about(bound), kind, signature: `${node.kind} ${shape.signature}`, outline };
        };
        return { name: bound.name, node: value ?? bound, describe };
      }),
    );
  }
  if (!node || !('id' in node) || node.id?.type !== 'Identifier' || node.type === 'TSImportEqualsDeclaration')
    return [];
  const { id } = node;
  return [{ name: id.name, node, describe: () => ({ ...shapeOf(syntax, node.start, node), ...about(id) }) }];
}
