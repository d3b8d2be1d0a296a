// What a file is, as far as its path tells.
import { posix } from 'node:path';

const byExtension = <Kind extends string>(kinds: Record<Kind, string>) => {
  const table = new Map(
    Object.entries<string>(kinds).flatMap(([kind, all]) =>
      all.split(' ').map((extension) => [`.${extension}`, kind as Kind]),
    ),
  );
  return (file: string) => table.get(posix.extname(file).toLowerCase());
};

export const languageOf = byExtension({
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

export const documentFormatOf = byExtension({
  markdown: 'md markdown mdx',
  rst: 'rst',
  asciidoc: 'adoc asciidoc',
  html: 'html htm',
  orgmode: 'org',
});

const settingsFormatOf = byExtension({
  json: 'json jsonc',
  yaml: 'yaml yml',
  toml: 'toml',
  ini: 'ini cfg',
  env: 'env',
});

export const isEnvFile = (file: string): boolean =>
  /(^|\/)\.env([.-][^/]+)?$|\.env$/i.test(file) && !languageOf(file) && !documentFormatOf(file);

export const configFormatOf = (file: string) => {
  if (isEnvFile(file)) return settingsFormatOf(file) ?? 'env';
  return /(^|\/)\.(npmrc|pypirc|editorconfig|flake8)$/.test(file) ? 'ini' : settingsFormatOf(file);
};

export const isEnvExample = (file: string): boolean =>
  isEnvFile(file) && /\b(example|sample|template|dist)\b/i.test(posix.basename(file));

export const isLockfile = (file: string): boolean =>
  /(\.lockb?|[-.]lock\.(json|yaml)|(^|\/)(npm-shrinkwrap\.json|go\.sum))$/.test(file);

export const isScript = (file: string): boolean => /Script$/.test(languageOf(file) ?? '');

/** Code whose imports and exports are read. */
export const isModule = (file: string): boolean => isScript(file) || languageOf(file) === 'Python';

/** Code that the standards cover. */
export const isStyled = (file: string): boolean => isScript(file) || languageOf(file) === 'CSS';

export const isTestFile = (file: string): boolean =>
  /\.(test|spec)\.|_test\.\w+$|^test_.*\.py$/.test(posix.basename(file)) && languageOf(file) !== undefined;

/** A test, or what lies with tests. Such files are counted, and give no other facts. */
export const isForTests = (file: string): boolean =>
  /(^|\/)(tests?|__tests__|fixtures)\//.test(file) || isTestFile(file);
