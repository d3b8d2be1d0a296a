import { ParseError } from '../../formats/parse-error.ts';
import { createEmptySource, type ParsedSource } from '../model/parsed-source.ts';
import { findEndpoints } from './endpoints.ts';
import { findExports } from './exports.ts';
import {
  findDescendants,
  getChild,
  getChildren,
  getLine,
  getString,
  loadPythonParser,
  type MaybePythonNode,
  type Node,
  parseCall,
} from './syntax.ts';
import { findAlembicMigration, findModels } from './tables.ts';

/** The full name of each import, and its local name in the file. */
function findImports(root: Node): { full: string; local: string }[] {
  return findDescendants(root, 'import_statement', 'import_from_statement').flatMap((statement) => {
    const from = getChild(statement, 'module_name')?.text;
    const names = statement.childrenForFieldName('name').map((imported) => {
      const name = (getChild(imported, 'name') ?? imported)?.text ?? '';
      return {
        full: from ? `${from.replace(/\.$/, '')}.${name}` : name,
        local: getChild(imported, 'alias')?.text ?? name,
      };
    });
    return names.length > 0 || !from ? names : [{ full: from, local: '*' }];
  });
}

function findEnvVariables(root: Node, text: string, fullNames: Map<string, string>): string[] {
  if (!/environ|getenv/.test(text)) return [];
  const getFullName = (node: MaybePythonNode) => node?.text.replace(/^\w+/, (first) => fullNames.get(first) ?? first);
  const isEnviron = (node: MaybePythonNode) => getFullName(node) === 'os.environ';

  function findKeyRead(node: Node): MaybePythonNode {
    if (node.type === 'call') {
      const isRead = /^os\.(getenv|environ\.(get|setdefault|pop))$/.test(getFullName(getChild(node, 'function')) ?? '');
      const call = isRead ? parseCall(node) : undefined;
      return call?.args[0] ?? call?.keywords.get('key');
    }
    if (node.type === 'comparison_operator') return isEnviron(node.lastNamedChild) ? getChildren(node)[0] : undefined;
    if (!isEnviron(getChild(node, 'value'))) return undefined;
    const { parent } = node;
    const isSet =
      parent?.type === 'delete_statement' || (parent?.type === 'assignment' && getChild(parent, 'left')?.equals(node));
    return isSet ? undefined : getChild(node, 'subscript');
  }
  const keys = findDescendants(root, 'call', 'subscript', 'comparison_operator').map((node) =>
    getString(findKeyRead(node)),
  );
  // A key with a brace is an f-string, so its name is not known.
  return keys.flatMap((key) => (key && !key.includes('{') ? [key] : []));
}

function findFirstError(node: Node): Node {
  const child = node.children.find((candidate) => candidate?.hasError);
  return child ? findFirstError(child) : node;
}

export async function readPython(text: string): Promise<ParsedSource> {
  const tree = (await loadPythonParser()).parse(text);
  if (!tree) throw new ParseError();
  try {
    const root = tree.rootNode;
    if (root.hasError) throw new ParseError(getLine(findFirstError(root)));
    const imported = findImports(root);
    const imports = [...new Set(imported.map(({ full }) => full))];
    return {
      ...createEmptySource(),
      imports,
      exports: findExports(root, text),
      env: findEnvVariables(root, text, new Map(imported.map(({ local, full }) => [local, full]))),
      endpoints: findEndpoints(root, text, imports),
      models: findModels(root, text),
      migration: imports.includes('alembic.op') ? findAlembicMigration(root) : undefined,
    };
  } finally {
    tree.delete();
  }
}
