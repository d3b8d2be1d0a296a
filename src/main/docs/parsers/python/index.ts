import { emptySource, type Source } from '../source.ts';
import { Unparsable } from '../unparsable.ts';
import { endpointsOf } from './endpoints.ts';
import { exportsOf } from './exports.ts';
import {
  callOf,
  childrenOf,
  descendants,
  field,
  lineOf,
  type Maybe,
  type Node,
  pythonParser,
  stringOf,
} from './syntax.ts';
import { alembicMigrationOf, modelsOf } from './tables.ts';

/** Each imported name in full, with what the file calls it. */
function importsOf(root: Node): { full: string; local: string }[] {
  return descendants(root, 'import_statement', 'import_from_statement').flatMap((statement) => {
    const from = field(statement, 'module_name')?.text;
    const names = statement.childrenForFieldName('name').map((each) => {
      const name = (field(each, 'name') ?? each)?.text ?? '';
      return { full: from ? `${from.replace(/\.$/, '')}.${name}` : name, local: field(each, 'alias')?.text ?? name };
    });
    return names.length > 0 || !from ? names : [{ full: from, local: '*' }];
  });
}

function envOf(root: Node, text: string, fullNames: Map<string, string>): string[] {
  if (!/environ|getenv/.test(text)) return [];
  const fullName = (node: Maybe) => node?.text.replace(/^\w+/, (first) => fullNames.get(first) ?? first);
  const isEnviron = (node: Maybe) => fullName(node) === 'os.environ';

  function keyRead(node: Node): Maybe {
    if (node.type === 'call') {
      const isRead = /^os\.(getenv|environ\.(get|setdefault|pop))$/.test(fullName(field(node, 'function')) ?? '');
      const call = isRead ? callOf(node) : undefined;
      return call?.args[0] ?? call?.keywords.get('key');
    }
    if (node.type === 'comparison_operator') return isEnviron(node.lastNamedChild) ? childrenOf(node)[0] : undefined;
    if (!isEnviron(field(node, 'value'))) return undefined;
    const { parent } = node;
    const isSet =
      parent?.type === 'delete_statement' || (parent?.type === 'assignment' && field(parent, 'left')?.equals(node));
    return isSet ? undefined : field(node, 'subscript');
  }
  const keys = descendants(root, 'call', 'subscript', 'comparison_operator').map((node) => stringOf(keyRead(node)));
  // A brace is the hole of an f-string.
  return keys.flatMap((key) => (key && !key.includes('{') ? [key] : []));
}

function firstError(node: Node): Node {
  const child = node.children.find((each) => each?.hasError);
  return child ? firstError(child) : node;
}

export async function readPython(text: string): Promise<Source> {
  const tree = (await pythonParser()).parse(text);
  if (!tree) throw new Unparsable();
  try {
    const root = tree.rootNode;
    if (root.hasError) throw new Unparsable(lineOf(firstError(root)));
    const imported = importsOf(root);
    const imports = [...new Set(imported.map(({ full }) => full))];
    return {
      ...emptySource(),
      imports,
      exports: exportsOf(root, text),
      env: envOf(root, text, new Map(imported.map(({ local, full }) => [local, full]))),
      endpoints: endpointsOf(root, text, imports),
      models: modelsOf(root, text),
      migration: imports.includes('alembic.op') ? alembicMigrationOf(root) : undefined,
    };
  } finally {
    tree.delete();
  }
}
