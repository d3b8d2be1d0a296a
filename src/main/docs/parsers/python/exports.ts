import { withoutSecretLiterals, withoutSecrets } from '../../secrets.ts';
import { firstParagraph, type OwnExport } from '../source.ts';
import {
  assignmentsIn,
  callOf,
  childrenOf,
  definitionsIn,
  docstringOf,
  field,
  lineOf,
  type Node,
  nameOf,
  stringsOf,
} from './syntax.ts';

function signatureOf(definition: Node, text: string): string {
  const colon = definition.children.find((child) => child?.type === ':');
  return withoutSecretLiterals(text.slice(definition.startIndex, colon?.startIndex).trimEnd());
}

function docOf(definition: Node): string | null {
  const doc = firstParagraph(docstringOf(definition)?.split('\n') ?? []);
  return doc && withoutSecrets(doc);
}

function outlineOf(definition: Node, text: string): string | undefined {
  const body = field(definition, 'body');
  const fields = assignmentsIn(body).flatMap(({ name, type }) =>
    type && !name.startsWith('_') ? [`${name}: ${type.text}`] : [],
  );
  const methods = definitionsIn(body)
    .filter((each) => /^(?!_)|^__init__$/.test(nameOf(each)))
    .map((each) => {
      const [signature, doc] = [signatureOf(each, text), docOf(each)];
      const isProperty = each.previousNamedSibling?.text === '@property';
      return `${isProperty ? '@property\n    ' : ''}${signature}:${doc ? `\n        """${doc}"""` : ' ...'}`;
    });
  const members = [...fields, ...methods];
  return members.length > 0 ? [`${signatureOf(definition, text)}:`, ...members].join('\n    ') : undefined;
}

export function exportsOf(root: Node, text: string): OwnExport[] {
  const lists = assignmentsIn(root).filter(({ name }) => name === '__all__');
  const added = childrenOf(root)
    .flatMap((statement) => callOf(statement.firstNamedChild) ?? [])
    .filter(({ callee }) => /^__all__\.(append|extend)$/.test(callee));
  const listed = new Set([...lists.map(({ value }) => value), ...added.map(({ args }) => args[0])].flatMap(stringsOf));
  // Of overloads, the last is the function itself.
  const definitions = new Map(definitionsIn(root).map((each) => [nameOf(each), each]));
  return [...definitions]
    .filter(([name]) => (lists.length > 0 ? listed.has(name) : !name.startsWith('_')))
    .map(([name, definition]) => {
      const isClass = definition.type === 'class_definition';
      const declaration = {
        kind: isClass ? ('class' as const) : ('function' as const),
        signature: signatureOf(definition, text),
        doc: docOf(definition),
        line: lineOf(definition),
        outline: isClass ? outlineOf(definition, text) : undefined,
      };
      return { name, declaration };
    });
}
