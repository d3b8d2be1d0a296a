// The blocks that tell how to install, use and run a project.
import { groupBy } from '../../../shared/collections.ts';
import { codeBlock, codeSpan, section } from '../../../shared/markdown.ts';
import { fieldAt, objectOf, textOf } from '../loose.ts';
import { prose, table } from '../markup.ts';
import { isForTests } from '../repository/kinds.ts';
import { manifestOf, packagesAround, requirementsFiles, rootPackage } from '../repository/packages.ts';
import { publicApiOf } from '../repository/public-api.ts';
import type { Measured } from './contents.ts';

const INSTALL_COMMANDS: Record<string, string> = {
  uv: 'uv sync',
  pip: 'pip install -e .',
  cargo: 'cargo build',
  go: 'go mod download',
};

const MOST_IMPORTS_SHOWN = 10;
const MOST_NAMES_SHOWN = 5;

/** Pasted into a shell, it stays one word. */
const shellWord = (word: string) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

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

async function importLines({ repository, facts }: Measured): Promise<string[]> {
  const api = await repository.once(publicApiOf);
  const byModule = groupBy(
    api.flatMap((each) => each.modules.map((module) => ({ ...each, module }))),
    ({ module }) => module,
  );
  const modules = facts.entry_points
    .filter(({ kind }) => kind === 'module')
    .sort((a, b) => a.name.length - b.name.length);
  const lines = modules.slice(0, MOST_IMPORTS_SHOWN).map(({ name, file }) => {
    const exported = byModule.get(name) ?? [];
    const values = [...new Set(exported.filter(({ kind }) => kind !== 'type').map((each) => each.name))];
    const whole = (name.split('/').at(-1) ?? '')
      .replace(/[^\w$]+(.?)/g, (_, next) => next.toUpperCase())
      .replace(/^(?=\d|$)/, '_');
    const isPlain =
      values.length > 0 &&
      values.length <= MOST_NAMES_SHOWN &&
      values.every((each) => /^[\p{L}_$][\p{L}\d_$]*$/u.test(each));
    const clause = values.includes('default') ? whole : isPlain ? `{ ${values.join(', ')} }` : `* as ${whole}`;
    const isEsm = manifestOf(packagesAround(repository, file)[0], 'npm')?.data.type === 'module';
    const isCommonJs =
      file.endsWith('.cjs') ||
      (file.endsWith('.js') &&
        !isEsm &&
        exported.every(({ signature }) => !signature.startsWith('export')) &&
        !values.includes('default'));
    const from = JSON.stringify(name).replace(/^"([^'\\]*)"$/, "'$1'");
    return isCommonJs && !isPlain ? `const ${whole} = require(${from});` : `import ${clause} from ${from};`;
  });
  const more = modules.length - lines.length;
  return more > 0 ? [...lines, `// and ${more} more`] : lines;
}

export async function usage(measured: Measured): Promise<string[]> {
  const commands = measured.facts.entry_points.filter(({ kind, file }) => kind === 'bin' && !isForTests(file));
  const imports = await importLines(measured);
  return section('Usage', [
    ...(commands.length > 0
      ? ['On the command line:', codeBlock(commands.map(({ name }) => shellWord(name)).join('\n'), 'sh')]
      : []),
    ...(imports.length > 0 ? ['From code:', codeBlock(imports.join('\n'), 'js')] : []),
  ]);
}

export function scripts({ facts }: Measured): string[] {
  const runner = ['pnpm', 'yarn', 'bun'].find((name) => name === facts.package_manager) ?? 'npm';
  const rows = facts.scripts.map(({ name, command }) => [
    codeSpan(`${runner} run ${shellWord(name)}`),
    command && codeSpan(command),
  ]);
  return section('Scripts', table(['Command', 'Runs'], rows));
}
