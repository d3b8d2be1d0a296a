// The blocks that say how to install, use and run a project.

import { posix } from 'node:path';
import { codeBlock, codeSpan, section } from '../../../../../shared/markdown.ts';
import { shellQuote } from '../../../../../shared/shell-quote.ts';
import { asObject, asText, getField } from '../../../data/untyped.ts';
import { findManifest, findRootPackage, listRequirementsFiles } from '../../../repository/packages.ts';
import { listPublicExports } from '../../../repository/public-api.ts';
import { readSources } from '../../../repository/sources.ts';
import { codeCell, escapeProse, table } from '../../../text/markdown.ts';
import type { BlockContext } from './context.ts';

const INSTALL_COMMANDS: Record<string, string> = {
  uv: 'uv sync',
  pip: 'pip install -e .',
  cargo: 'cargo build',
  go: 'go mod download',
};

const MAX_IMPORTS_SHOWN = 10;
const MAX_COMMANDS_SHOWN = 30;
const MAX_NAMES_SHOWN = 5;
/** The markers, the headings, the closing sentence and the blank lines between them. */
const LINES_AROUND_SCRIPTS = 11;

export function renderInstall({ repository, facts: { package_manager: manager } }: BlockContext): string[] {
  const root = findRootPackage(repository);
  const python = asText(getField(findManifest(root, 'pip')?.data, 'project', 'requires-python'));
  const engines = Object.entries({ ...asObject(findManifest(root, 'npm')?.data.engines), python }).flatMap(
    ([name, range]) =>
      typeof range === 'string'
        ? [`${escapeProse(name === 'node' ? 'Node.js' : name === 'python' ? 'Python' : name)} ${codeSpan(range)}`]
        : [],
  );
  const { project, 'build-system': backend } = findManifest(root, 'pip')?.data ?? {};
  // A pyproject.toml may hold only the settings of tools.
  const isInstallable = manager && (manager !== 'pip' || project || backend);
  const commands = isInstallable
    ? [INSTALL_COMMANDS[manager] ?? `${manager} install`]
    : listRequirementsFiles(repository)
        .filter((file) => file === 'requirements.txt')
        .map((file) => `pip install -r ${file}`);
  if (commands.length === 0) return [];
  const requirements = engines.length > 0 ? `Requires ${engines.join(' and ')}. ` : '';
  return section('Install', [`${requirements}In a copy of the repository:`, codeBlock(commands.join('\n'), 'sh')]);
}

const toIdentifier = (module: string) =>
  posix
    .basename(module)
    .replace(/[^\w$]+(.?)/g, (_, next) => next.toUpperCase())
    .replace(/^(?=\d|$)/, '_');

function renderImportLine(module: string, names: string[], isCommonJs: boolean): string {
  const from = `'${module.replace(/['\\]/g, '\\$&')}'`;
  const moduleIdentifier = toIdentifier(module);
  const canListNames =
    names.length > 0 && names.length <= MAX_NAMES_SHOWN && names.every((name) => /^[\p{ID_Continue}$]+$/u.test(name));
  const clause = names.includes('default') ? moduleIdentifier : canListNames ? `{ ${names.join(', ')} }` : undefined;
  return isCommonJs
    ? `const ${clause ?? moduleIdentifier} = require(${from});`
    : `import ${clause ?? `* as ${moduleIdentifier}`} from ${from};`;
}

async function renderImportLines({ repository, facts }: BlockContext): Promise<string[]> {
  const [api, sources] = [await repository.memoize(listPublicExports), await repository.memoize(readSources)];
  // The shortest names are the main ones.
  const modules = facts.entry_points
    .filter(({ kind }) => kind === 'module')
    .sort((a, b) => a.name.length - b.name.length);
  const lines = modules.slice(0, MAX_IMPORTS_SHOWN).map(({ name, file }) => {
    const values = api.filter((exported) => exported.kind !== 'type' && exported.modules.includes(name));
    const { require: requires, import: imports } = sources.get(file)?.constructCounts ?? {};
    return renderImportLine(
      name,
      [...new Set(values.map((exported) => exported.name))],
      file.endsWith('.cjs') || Boolean(requires && !imports),
    );
  });
  const hidden = modules.length - lines.length;
  return hidden > 0 ? [...lines, `// and ${hidden} more`] : lines;
}

export async function renderUsage(context: BlockContext): Promise<string[]> {
  const all = context.facts.entry_points.filter(({ kind }) => kind === 'bin').map(({ name }) => shellQuote(name));
  const hidden = context.linesLeft === undefined ? 0 : all.length - MAX_COMMANDS_SHOWN;
  const commands = hidden > 0 ? [...all.slice(0, MAX_COMMANDS_SHOWN), `# and ${hidden} more`] : all;
  const imports = await renderImportLines(context);
  return section('Usage', [
    ...(commands.length > 0 ? ['On the command line:', codeBlock(commands.join('\n'), 'sh')] : []),
    ...(imports.length > 0 ? ['From code:', codeBlock(imports.join('\n'), 'js')] : []),
  ]);
}

export function renderScripts({ facts, linesLeft = Infinity }: BlockContext): string[] {
  const runner = ['pnpm', 'yarn', 'bun'].find((name) => name === facts.package_manager) ?? 'npm';
  const rows = facts.scripts.map(({ name, command }) => [
    codeSpan(`${runner} run ${shellQuote(name)}`),
    command && codeCell(command),
  ]);
  const shown = rows.slice(0, Math.max(1, linesLeft - LINES_AROUND_SCRIPTS));
  const hidden =
    rows.length > shown.length ? [`There are ${rows.length - shown.length} more in \`package.json\`.`] : [];
  return section('Scripts', [...table(['Command', 'Runs'], shown), ...hidden]);
}
