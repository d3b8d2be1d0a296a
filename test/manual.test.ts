import fs from 'node:fs';
import path from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';

const ROOT = path.resolve(import.meta.dirname, '..');
const TOPICS = fs.readdirSync(path.join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));

function nodesOf(file: string, types: string[]) {
  const found = [];
  visit(fromMarkdown(fs.readFileSync(file, 'utf8')), types, (node) => void found.push(node));
  return found;
}

const textOf = (node) => node.value ?? node.children.map(textOf).join('');
/** As GitHub names them. */
const anchorsOf = (file: string) =>
  nodesOf(file, ['heading']).map((heading) =>
    textOf(heading)
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
const linksOf = (page: string) =>
  nodesOf(path.join(ROOT, page), ['link', 'image']).flatMap(({ url }) => (/^https?:/.test(url) ? [] : url));

test.for(['README.md', 'CONTRIBUTING.md', ...TOPICS])('every link of %s leads somewhere', (page) => {
  const broken = linksOf(page).filter((url) => {
    const [name, anchor] = url.split('#');
    const file = path.join(ROOT, path.dirname(page), name || path.basename(page));
    return !fs.existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README leads to every page of the manual', () => {
  expect(linksOf('README.md')).toEqual(expect.arrayContaining(TOPICS));
});
