// The blocks that tell how to install, use and run a project.

import { posix } from 'node:path';
import { codeBlock, codeSpan, section } from '../../../shared/markdown.ts';
import { shellQuote } from '../../../shared/shell-quote.ts';
import { fieldAt, objectOf, textOf } from '../loose.ts';
import { codeCell, prose, table } from '../markup.ts';
import { manifestOf, requirementsFiles, rootPackage } from '../repository/packages.ts';
import { publicApiOf } from '../repository/public-api.ts';
import { sourcesOf } from '../repository/sources.ts';
import type { Measured } from './contents.ts';

const INSTALL_COMMANDS: Record<string, string> = {
  uv: 'uv sync',
  pip: 'pip install -e .',
  cargo: 'cargo build',
  go: 'go mod download',
};

const MOST_IMPORTS_SHOWN = 10;
const MOST_COMMANDS_SHOWN = 30;
const MOST_NAMES_SHOWN = 5;
/** The markers, the headings, the closing sentence and the blank lines between them. */
const LINES_AROUND_SCRIPTS = 11;

export function install({ repository, facts: { package_manager: manager } }: Measured): string[] {
  const root = rootPackage(repository);
  const python = textOf(fieldAt(manifestOf(root, 'pip')?.data, 'project', 'requires-python'));
  const engines = Object.entries({ ...objectOf(manifestOf(root, 'npm')?.data.engines), python }).flatMap(
    ([name, range]) =>
      typeof range === 'string'
        ? [`${prose(name === 'node' ? 'Node.js' : name === 'python' ? 'Python' : name)} ${codeSpan(range)}`]
        : [],
  );
  const { project, 'build-system': backend } = manifestOf(root, 'pip')?.data ?? {};
  // A pyproject.toml may hold only the settings of tools.
  const isInstallable = manager && (manager !== 'pip' || project || backend);
  const commands = isInstallable
    ? [INSTALL_COMMANDS[manager] ?? `${manager} install`]
    : requirementsFiles(repository)
        .filter((file) => file === 'requirements.txt')
        .map((file) => `pip install -r ${file}`);
  if (commands.length === 0) return [];
  const needs = engines.length > 0 ? `Requires ${engines.join(' and ')}. ` : '';
  return section('Install', [`${needs}In a copy of the repository:`, codeBlock(commands.join('\n'), 'sh')]);
}

const identifierFor = (module: string) =>
  posix
    .basename(module)
    .replace(/[^\w$]+(.?)/g, (_, next) => next.toUpperCase())
    .replace(/^(?=\d|$)/, '_');

function importLine(module: string, names: string[], isCommonJs: boolean): string {
  const from = `'${module.replace(/['\\]/g, '\\$&')}'`;
  const whole = identifierFor(module);
  const isFew =
    names.length > 0 && names.length <= MOST_NAMES_SHOWN && names.every((name) => /^[\p{ID_Continue}$]+$/u.test(name));
  const clause = names.includes('default') ? whole : isFew ? `{ ${names.join(', ')} }` : undefined;
  return isCommonJs
    ? `const ${clause ?? whole} = require(${from});`
    : `import ${clause ?? `* as ${whole}`} from ${from};`;
}

async function importLines({ repository, facts }: Measured): Promise<string[]> {
  const [api, sources] = [await repository.once(publicApiOf), await repository.once(sourcesOf)];
  // The shortest names are the main ones.
  const modules = facts.entry_points
    .filter(({ kind }) => kind === 'module')
    .sort((a, b) => a.name.length - b.name.length);
  const lines = modules.slice(0, MOST_IMPORTS_SHOWN).map(({ name, file }) => {
    const values = api.filter((each) => each.kind !== 'type' && each.modules.includes(name));
    const { require: requires, import: imports } = sources.get(file)?.habits ?? {};
    return importLine(
      name,
      [...new Set(values.map((each) => each.name))],
      file.endsWith('.cjs') || Boolean(requires && !imports),
    );
  });
  const more = modules.length - lines.length;
  return more > 0 ? [...lines, `// and ${more} more`] : lines;
}

export async function usage(measured: Measured): Promise<string[]> {
  const all = measured.facts.entry_points.filter(({ kind }) => kind === 'bin').map(({ name }) => shellQuote(name));
  const more = measured.room === undefined ? 0 : all.length - MOST_COMMANDS_SHOWN;
  const commands = more > 0 ? [...all.slice(0, MOST_COMMANDS_SHOWN), `# and ${more} more`] : all;
  const imports = await importLines(measured);
  return section('Usage', [
    ...(commands.length > 0 ? ['On the command line:', codeBlock(commands.join('\n'), 'sh')] : []),
    ...(imports.length > 0 ? ['From code:', codeBlock(imports.join('\n'), 'js')] : []),
  ]);
}

export function scripts({ facts, room = Infinity }: Measured): string[] {
  const runner = ['pnpm', 'yarn', 'bun'].find((name) => name === facts.package_manager) ?? 'npm';
  const rows = facts.scripts.map(({ name, command }) => [
    codeSpan(`${runner} run ${shellQuote(name)}`),
    command && codeCell(command),
  ]);
  const shown = rows.slice(0, Math.max(1, room - LINES_AROUND_SCRIPTS));
  const more = rows.length > shown.length ? [`There are ${rows.length - shown.length} more in \`package.json\`.`] : [];
  return section('Scripts', [...table(['Command', 'Runs'], shown), ...more]);
}
