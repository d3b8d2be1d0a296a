// Classifies a file by its path alone.
import { posix } from 'node:path';

const createExtensionLookup = <Kind extends string>(kinds: Record<Kind, string>) => {
  const table = new Map(
    Object.entries<string>(kinds).flatMap(([kind, all]) =>
      all.split(' ').map((extension) => [`.${extension}`, kind as Kind]),
    ),
  );
  return (file: string) => table.get(posix.extname(file).toLowerCase());
};

export const getLanguage = createExtensionLookup({
  TypeScript: 'ts tsx mts cts',
  JavaScript: 'js jsx mjs cjs',
  Python: 'py pyi',
  CSS: 'css',
  SCSS: 'scss sass',
  Less: 'less',
  Vue: 'vue',
  Svelte: 'svelte',
  Astro: 'astro',
  Go: 'go',
  Rust: 'rs',
  PHP: 'php',
  Ruby: 'rb',
  Java: 'java',
  Kotlin: 'kt kts',
  Scala: 'scala',
  Swift: 'swift',
  C: 'c h',
  'C++': 'cc cpp cxx hh hpp',
  'C#': 'cs',
  Dart: 'dart',
  Elixir: 'ex exs',
  Haskell: 'hs',
  Lua: 'lua',
  Zig: 'zig',
  Shell: 'sh bash zsh',
  PowerShell: 'ps1',
  SQL: 'sql',
});

export const getDocumentFormat = createExtensionLookup({
  markdown: 'md markdown mdx',
  rst: 'rst',
  asciidoc: 'adoc asciidoc',
  html: 'html htm',
  orgmode: 'org',
});

const getConfigFormatByExtension = createExtensionLookup({
  json: 'json jsonc',
  yaml: 'yaml yml',
  toml: 'toml',
  ini: 'ini cfg',
  env: 'env',
});

export const isEnvFile = (file: string): boolean =>
  /(^|\/)\.env([.-][^/]+)?$|\.env$/i.test(file) && !getLanguage(file) && !getDocumentFormat(file);

export const getConfigFormat = (file: string) => {
  if (isEnvFile(file)) return getConfigFormatByExtension(file) ?? 'env';
  return /(^|\/)\.(npmrc|pypirc|editorconfig|flake8)$/.test(file) ? 'ini' : getConfigFormatByExtension(file);
};

export const isEnvExample = (file: string): boolean =>
  isEnvFile(file) && /\b(example|sample|template|dist)\b/i.test(posix.basename(file));

export const isLockfile = (file: string): boolean =>
  /(\.lockb?|[-.]lock\.(json|yaml)|(^|\/)(npm-shrinkwrap\.json|go\.sum))$/.test(file);

export const isScript = (file: string): boolean => /Script$/.test(getLanguage(file) ?? '');

/** Code whose imports and exports are read. */
export const isModule = (file: string): boolean => isScript(file) || getLanguage(file) === 'Python';

/** Code that the standards cover. */
export const isScriptOrCss = (file: string): boolean => isScript(file) || getLanguage(file) === 'CSS';

export const isTestFile = (file: string): boolean =>
  /\.(test|spec)\.|_test\.\w+$|^test_.*\.py$/.test(posix.basename(file)) && getLanguage(file) !== undefined;

/** Such files are counted, but no facts are taken from them. */
export const isTestOrFixture = (file: string): boolean =>
  /(^|\/)(tests?|__tests__|fixtures)\//.test(file) || isTestFile(file);
