import { HTTP_METHODS, type Source } from '../source.ts';
import { callOf, descendants, docstringOf, field, lineOf, type Node, nameOf, stringOf, stringsOf } from './syntax.ts';

/** Route decorators. The app is often made in another file, so the framework may be left for the repository to tell. */
export function endpointsOf(root: Node, text: string, imports: string[]): Source['endpoints'] {
  if (!/@[\w.]+\.\w+\(/.test(text)) return [];
  const framework = ['fastapi', 'flask'].find((name) => imports.some((each) => each.split('.')[0] === name)) ?? '';
  const lines = text.split('\n');
  const commentRows = new Set(descendants(root, 'comment').map(({ startPosition }) => startPosition.row));
  const isCommentLine = (row: number) => commentRows.has(row) && /^\s*#/.test(lines[row] ?? '');

  return descendants(root, 'decorator').flatMap((decorator) => {
    const call = callOf(decorator.firstNamedChild);
    const { parent } = decorator;
    if (!call?.callee.includes('.') || !parent) return [];
    const { name, args, keywords } = call;
    const path = stringOf(args[0] ?? keywords.get('path') ?? keywords.get('rule'));
    // `@mock.patch("a.b")` has the same form.
    if (path === undefined || !/^(\/|\{|$)/.test(path)) return [];
    const listed = keywords.has('methods') ? stringsOf(keywords.get('methods')) : ['get'];
    const methods = HTTP_METHODS.has(name) ? [name] : /^(api_)?route$/.test(name) ? listed : [];
    const definition = field(parent, 'definition');
    const documented = Boolean(docstringOf(definition)?.trim()) || isCommentLine(parent.startPosition.row - 1);
    const endpoint = { path, framework, line: lineOf(decorator), function: nameOf(definition), documented };
    return methods.map((method) => ({ method: method.toUpperCase(), ...endpoint }));
  });
}
