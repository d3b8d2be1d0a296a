import { HTTP_METHODS, type ParsedSource } from '../model/parsed-source.ts';
import {
  findDescendants,
  getChild,
  getDocstring,
  getLine,
  getName,
  getString,
  getStrings,
  type Node,
  parseCall,
} from './syntax.ts';

/** Reads route decorators. If the app is created in another file, `framework` is left empty and filled in later. */
export function findEndpoints(root: Node, text: string, imports: string[]): ParsedSource['endpoints'] {
  if (!/@[\w.]+\.\w+\(/.test(text)) return [];
  const framework = ['fastapi', 'flask'].find((name) => imports.some((module) => module.split('.')[0] === name)) ?? '';
  const lines = text.split('\n');
  const commentRows = new Set(findDescendants(root, 'comment').map(({ startPosition }) => startPosition.row));
  const isCommentLine = (row: number) => commentRows.has(row) && /^\s*#/.test(lines[row] ?? '');

  return findDescendants(root, 'decorator').flatMap((decorator) => {
    const call = parseCall(decorator.firstNamedChild);
    const { parent } = decorator;
    if (!call?.callee.includes('.') || !parent) return [];
    const { name, args, keywords } = call;
    const path = getString(args[0] ?? keywords.get('path') ?? keywords.get('rule'));
    // `@mock.patch("a.b")` has the same form.
    if (path === undefined || !/^(\/|\{|$)/.test(path)) return [];
    const listed = keywords.has('methods') ? getStrings(keywords.get('methods')) : ['get'];
    const methods = HTTP_METHODS.has(name) ? [name] : /^(api_)?route$/.test(name) ? listed : [];
    const definition = getChild(parent, 'definition');
    const documented = Boolean(getDocstring(definition)?.trim()) || isCommentLine(parent.startPosition.row - 1);
    const endpoint = { path, framework, line: getLine(decorator), function: getName(definition), documented };
    return methods.map((method) => ({ method: method.toUpperCase(), ...endpoint }));
  });
}
