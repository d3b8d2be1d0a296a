// Describes a declaration for the API reference: its signature, its doc comment and its outline.
import type { Node } from 'oxc-parser';
import { redactSecretLiterals, redactSecrets } from '../../text/redact.ts';
import { getFirstParagraph, type ParsedDeclaration } from '../model/parsed-source.ts';
import {
  getName,
  isCall,
  isFunction,
  type MaybeNode,
  type NodeOfType,
  type SyntaxTree,
  unwrapExpression,
} from './syntax.ts';

type DeclarationShape = Omit<ParsedDeclaration, 'doc' | 'line'>;
type ClassNode = NodeOfType<'ClassDeclaration' | 'ClassExpression'>;

const isClass = (node: MaybeNode): node is ClassNode =>
  node?.type === 'ClassDeclaration' || node?.type === 'ClassExpression';

/** Calls that wrap a component and keep its props. */
const WRAPPERS = new Set(['memo', 'forwardRef', 'observer']);

export function unwrapComponent(expression: MaybeNode): Node | undefined {
  const node = unwrapExpression(expression);
  return isCall(node) && WRAPPERS.has(getName(node.callee) ?? '') ? unwrapComponent(node.arguments[0]) : node;
}

/** The text from `start` to `end`, without a trailing `=>`, `=` or `;`, and with secrets redacted. */
const sliceSignature = ({ text }: SyntaxTree, start: number, end: number) =>
  redactSecretLiterals(
    text
      .slice(start, end)
      .trimEnd()
      .replace(/(?:=>\s*\(?|[=;])$/, '')
      .trimEnd(),
  );

export function readDocComment(syntax: SyntaxTree, offset: number): string | null {
  let comment = syntax.findCommentBefore(offset);
  // Skip line comments, such as a linter directive, between the doc comment and the declaration.
  while (comment?.type === 'Line') comment = syntax.findCommentBefore(comment.start);
  if (comment?.type !== 'Block' || !comment.value.startsWith('*')) return null;
  const doc = getFirstParagraph(comment.value.split('\n').map((line) => line.replace(/^\s*\*+/, '')));
  return doc && redactSecrets(doc);
}

/** Where a function's body begins, or a declaration without one ends. */
function findBodyStart(syntax: SyntaxTree, node: Node): number {
  if (!isFunction(node) || !node.body) return node.end;
  if (node.type !== 'ArrowFunctionExpression') return node.body.start;
  return syntax.text.lastIndexOf('=>', node.body.start);
}

function listPublicMembers(syntax: SyntaxTree, { body }: ClassNode): string[] {
  const overloaded = new Set<string | undefined>();
  return body.body.flatMap((member) => {
    if (!('key' in member) || member.key.type === 'PrivateIdentifier') return [];
    const name = getName(member);
    if (member.accessibility === 'private' || member.accessibility === 'protected' || name?.startsWith('_')) return [];
    const { value } = member;
    if (value?.type === 'TSEmptyBodyFunctionExpression') overloaded.add(name);
    else if (overloaded.has(name)) return [];
    const hasParameters = isFunction(value) || value?.type === 'TSEmptyBodyFunctionExpression';
    const end = hasParameters ? findBodyStart(syntax, value) : (value?.start ?? member.end);
    const doc = readDocComment(syntax, member.start);
    return [...(doc ? [`  /** ${doc} */`] : []), `  ${sliceSignature(syntax, member.start, end)};`];
  });
}

/** Describes the declaration that begins at `start`. `expression` is its value, or the declaration itself. */
export function describeShape(syntax: SyntaxTree, start: number, expression: Node): DeclarationShape {
  const value = unwrapExpression(expression) ?? expression;
  if (isFunction(value) || value.type === 'TSDeclareFunction') {
    // The bracket of `(() => {}) satisfies Handler` closes after the body.
    const prefix = value === expression ? '' : syntax.text.slice(start, value.start).replace(/\($/, '');
    return {
      kind: 'function',
      signature: prefix + sliceSignature(syntax, prefix ? value.start : start, findBodyStart(syntax, value)),
    };
  }
  if (isClass(value)) {
    const signature = sliceSignature(syntax, Math.max(start, value.decorators?.at(-1)?.end ?? 0), value.body.start)
      .trimStart()
      .replace(/^export (default )?(?=(abstract )?class)/, '');
    const members = listPublicMembers(syntax, value);
    return {
      kind: 'class',
      signature,
      outline: members.length > 0 ? [`${signature} {`, ...members, '}'].join('\n') : undefined,
    };
  }
  if (value.type === 'TSEnumDeclaration') {
    const signature = sliceSignature(syntax, start, value.id.end);
    const members = value.body.members.map(({ id }) => `  ${syntax.getText(id)},`);
    return { kind: 'type', signature, outline: [`${signature} {`, ...members, '}'].join('\n') };
  }
  if (value.type === 'TSInterfaceDeclaration' || value.type === 'TSTypeAliasDeclaration') {
    const end = value.type === 'TSInterfaceDeclaration' ? value.body.start : (value.typeParameters ?? value.id).end;
    return {
      kind: 'type',
      signature: sliceSignature(syntax, start, end),
      outline: redactSecrets(syntax.getText(value)),
    };
  }
  if (value.type === 'TSModuleDeclaration')
    return { kind: 'value', signature: sliceSignature(syntax, start, value.id.end) };
  const signature = sliceSignature(syntax, start, expression.start).replace(/\s*=\s*\($/, '');
  const inner = unwrapComponent(value);
  if (!isFunction(inner)) return { kind: 'value', signature };
  const parameters = sliceSignature(syntax, inner.start, findBodyStart(syntax, inner)).replace(/\s+/g, ' ');
  return {
    kind: 'function',
    signature,
    outline: `${signature}\n// wraps ${parameters.replace(/(?<=\() |,? (?=\))/g, '')}`,
  };
}

/** The names that a pattern binds. */
function listBoundNames(pattern: MaybeNode): NodeOfType<'Identifier'>[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ObjectPattern':
      return pattern.properties.flatMap((property) =>
        listBoundNames(property.type === 'Property' ? property.value : property),
      );
    case 'ArrayPattern':
      return pattern.elements.flatMap(listBoundNames);
    case 'AssignmentPattern':
      return listBoundNames(pattern.left);
    case 'RestElement':
      return listBoundNames(pattern.argument);
    default:
      return [];
  }
}

export interface DeclaredName {
  name: string;
  node: Node;
  /** Most of what a file declares is never exported, so this is worked out when asked for. */
  describe(): ParsedDeclaration;
}

/** What a top-level statement declares. `statement` includes any `export`, which the doc comment stands before. */
export function listDeclaredNames(syntax: SyntaxTree, node: MaybeNode, statement: Node): DeclaredName[] {
  const start = Math.min(statement.start, (isClass(node) && node.decorators?.[0]?.start) || statement.start);
  const getDocAndLine = (id: Node) => ({ doc: readDocComment(syntax, start), line: syntax.lineAt(id.start) });
  if (node?.type === 'VariableDeclaration') {
    return node.declarations.flatMap(({ id, init }) =>
      listBoundNames(id).map((bound): DeclaredName => {
        const value = bound === id ? init : undefined;
        const isTypedAsFunction = bound.typeAnnotation?.typeAnnotation.type === 'TSFunctionType';
        const describe = (): ParsedDeclaration => {
          const shape: DeclarationShape = value
            ? describeShape(syntax, id.start, value)
            : { kind: 'value', signature: syntax.getText(bound) };
          const kind = isTypedAsFunction ? 'function' : shape.kind;
          const outline = shape.outline && `${node.kind} ${shape.outline}`;
          return { ...getDocAndLine(bound), kind, signature: `${node.kind} ${shape.signature}`, outline };
        };
        return { name: bound.name, node: value ?? bound, describe };
      }),
    );
  }
  if (!node || !('id' in node) || node.id?.type !== 'Identifier' || node.type === 'TSImportEqualsDeclaration')
    return [];
  const { id } = node;
  return [
    { name: id.name, node, describe: () => ({ ...describeShape(syntax, node.start, node), ...getDocAndLine(id) }) },
  ];
}
