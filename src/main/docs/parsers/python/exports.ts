import { redactSecretLiterals, redactSecrets } from '../../text/redact.ts';
import { getFirstParagraph, type ParsedExport } from '../model/parsed-source.ts';
import {
  getChild,
  getChildren,
  getDocstring,
  getLine,
  getName,
  getStrings,
  listAssignments,
  listDefinitions,
  type Node,
  parseCall,
} from './syntax.ts';

function getSignature(definition: Node, text: string): string {
  const colon = definition.children.find((child) => child?.type === ':');
  return redactSecretLiterals(text.slice(definition.startIndex, colon?.startIndex).trimEnd());
}

function getDoc(definition: Node): string | null {
  const doc = getFirstParagraph(getDocstring(definition)?.split('\n') ?? []);
  return doc && redactSecrets(doc);
}

function outlineClass(definition: Node, text: string): string | undefined {
  const body = getChild(definition, 'body');
  const fields = listAssignments(body).flatMap(({ name, type }) =>
    type && !name.startsWith('_') ? [`${name}: ${type.text}`] : [],
  );
  const methods = listDefinitions(body)
    .filter((method) => /^(?!_)|^__init__$/.test(getName(method)))
    .map((method) => {
      const [signature, doc] = [getSignature(method, text), getDoc(method)];
      const isProperty = method.previousNamedSibling?.text === '@property';
      return `${isProperty ? '@property\n    ' : ''}${signature}:${doc ? `\n        """${doc}"""` : ' ...'}`;
    });
  const members = [...fields, ...methods];
  return members.length > 0 ? [`${getSignature(definition, text)}:`, ...members].join('\n    ') : undefined;
}

export function findExports(root: Node, text: string): ParsedExport[] {
  const lists = listAssignments(root).filter(({ name }) => name === '__all__');
  const added = getChildren(root)
    .flatMap((statement) => parseCall(statement.firstNamedChild) ?? [])
    .filter(({ callee }) => /^__all__\.(append|extend)$/.test(callee));
  const listed = new Set([...lists.map(({ value }) => value), ...added.map(({ args }) => args[0])].flatMap(getStrings));
  // Of overloads, the last is the function itself.
  const definitions = new Map(listDefinitions(root).map((definition) => [getName(definition), definition]));
  return [...definitions]
    .filter(([name]) => (lists.length > 0 ? listed.has(name) : !name.startsWith('_')))
    .map(([name, definition]) => {
      const isClass = definition.type === 'class_definition';
      const declaration = {
        kind: isClass ? ('class' as const) : ('function' as const),
        signature: getSignature(definition, text),
        doc: getDoc(definition),
        line: getLine(definition),
        outline: isClass ? outlineClass(definition, text) : undefined,
      };
      return { name, declaration };
    });
}
