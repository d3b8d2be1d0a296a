import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const root = import.meta.dirname;
const features = fs.readdirSync(path.join(root, 'features')).sort((a, b) => b.length - a.length);

const files = fs
  .readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.(css|tsx?)$/.test(name) && !name.includes('.test.'))
  .map((name) => {
    const [layer, feature] = name.split(path.sep);
    return {
      name,
      owner: layer === 'features' ? feature : layer,
      text: fs.readFileSync(path.join(root, name), 'utf8'),
    };
  });
const sheets = files.filter(({ name }) => name.endsWith('.css'));

const findAll = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]!);
const findSelected = (text: string) => findAll(text.replace(/\/\*.*?\*\/|@import.*?;/gs, ''), /\.([a-z][\w-]*)/g);

function findClasses({ name, text }: (typeof files)[number]): string[] {
  if (name.endsWith('.css')) return findSelected(text);
  const attributes = findAll(text, /className=("[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\})/g);
  const selectors = findAll(text, /(?:querySelector(?:All)?(?:<\w+>)?|closest(?:<\w+>)?|matches)\(('[^']*')/g);
  return [
    ...attributes.flatMap((value) => findAll(value, /["'`]([^"'`$]*)/g)).flatMap((names) => names.split(' ')),
    ...selectors.flatMap(findSelected),
  ];
}

const classesOf = (layer: string) => new Set(sheets.filter(({ owner }) => owner === layer).flatMap(findClasses));
const [uiClasses, appClasses] = [classesOf('ui'), classesOf('app')];
const styledClasses = new Set(sheets.flatMap(findClasses));

/** A feature's class is its folder's name, or starts with that and a hyphen. */
function findOwner(name: string): string | undefined {
  const feature = features.find((folder) => name === folder || name.startsWith(`${folder}-`));
  return feature ?? (uiClasses.has(name) ? 'ui' : appClasses.has(name) ? 'app' : undefined);
}

test("a file uses and styles only its own classes and ui's", () => {
  const foreign = files.flatMap((file) =>
    findClasses(file)
      .filter((name) => styledClasses.has(name) && findOwner(name) !== 'ui' && findOwner(name) !== file.owner)
      .map((name) => `${file.name}: .${name}`),
  );
  expect(foreign).toEqual([]);
});

test('margins, paddings and gaps come from the spacing scale, but for the width of a border', () => {
  const offScale = sheets.flatMap(({ name, text }) =>
    findAll(text, /^\s*((?:scroll-|column-|row-)?(?:margin|padding|gap)[\w-]*:[^;]*)/gm)
      .filter((declaration) => /\b(?!1px)\d+px/.test(declaration))
      .map((declaration) => `${name}: ${declaration}`),
  );
  expect(offScale).toEqual([]);
});
