// What a repository's own files say about setting it up and checking it. A person reads these before any is run.
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { RepositorySettings } from '../../../shared/run/repository.ts';
import { readText } from '../../platform/files/read.ts';
import { splitOnNul, tryGit } from '../../platform/processes/git.ts';
import { parseJson } from '../../workflows/index.ts';

interface RepositoryFiles {
  has(name: string): boolean;
  /** Empty for a file that is missing or cannot be read. */
  text(name: string): string;
}

type Suggestion = Pick<RepositorySettings, 'setup' | 'check'> | undefined;

const packageSchema = () =>
  z.object({
    packageManager: z.string().catch(''),
    scripts: z.record(z.string(), z.unknown()).catch({}),
  });

const NODE_MANAGERS = [
  { name: 'pnpm', locks: ['pnpm-lock.yaml'], install: 'pnpm install --frozen-lockfile' },
  { name: 'yarn', locks: ['yarn.lock'], install: 'yarn install' },
  { name: 'bun', locks: ['bun.lock', 'bun.lockb'], install: 'bun install --frozen-lockfile' },
  { name: 'npm', locks: ['package-lock.json', 'npm-shrinkwrap.json'], install: 'npm ci' },
];

function suggestForNode(files: RepositoryFiles): Suggestion {
  const manifest = packageSchema().safeParse(parseJson(files.text('package.json'))).data;
  if (!manifest) return undefined;
  const named = NODE_MANAGERS.filter(({ name }) => manifest.packageManager.startsWith(`${name}@`));
  const locked = (named.length > 0 ? named : NODE_MANAGERS).find(({ locks }) => locks.some(files.has));
  const manager = (locked ?? named[0])?.name ?? 'npm';
  // `npm init` writes a test script that only fails.
  const isReal = (script: string) =>
    script in manifest.scripts && !/no test specified/.test(String(manifest.scripts[script]));
  const scripts = ['lint', 'typecheck', 'check', 'test'].filter(isReal);
  return {
    setup: locked?.install ?? `${manager} install`,
    check: scripts.map((script) => `${manager} run ${script}`).join(' && '),
  };
}

function suggestForPython({ has, text }: RepositoryFiles): Suggestion {
  const manifests = ['pyproject.toml', 'requirements.txt', 'requirements-dev.txt'];
  const testsBy = (runner: string) =>
    manifests.some((name) => /\bpytest\b/.test(text(name))) ? `${runner}pytest` : '';
  if (has('uv.lock')) return { setup: 'uv sync', check: testsBy('uv run ') };
  if (has('poetry.lock')) return { setup: 'poetry install', check: testsBy('poetry run ') };
  const requirements = manifests.slice(1).filter(has);
  const wanted = requirements.map((name) => `-r ${name}`).join(' ') || (has('pyproject.toml') && '-e .');
  return wanted
    ? { setup: `python3 -m venv .venv && .venv/bin/pip install ${wanted}`, check: testsBy('.venv/bin/') }
    : undefined;
}

const byManifest =
  (name: string, suggestion: Suggestion) =>
  ({ has }: RepositoryFiles): Suggestion =>
    has(name) ? suggestion : undefined;

const suggestForRuby = ({ has }: RepositoryFiles): Suggestion =>
  has('Gemfile')
    ? { setup: 'bundle install', check: has('.rspec') ? 'bundle exec rspec' : 'bundle exec rake test' }
    : undefined;

const ECOSYSTEMS = [
  byManifest('.gitmodules', { setup: 'git submodule update --init --recursive' }),
  suggestForNode,
  suggestForPython,
  suggestForRuby,
  byManifest('Cargo.toml', { check: 'cargo test' }),
  byManifest('go.mod', { check: 'go test ./...' }),
  byManifest('mix.exs', { setup: 'mix deps.get', check: 'mix test' }),
  byManifest('composer.json', { setup: 'composer install' }),
  byManifest('gradlew', { check: './gradlew check' }),
  byManifest('pom.xml', { check: 'mvn verify' }),
];

/** A Makefile's own target knows better than a guess from the language. */
const findMakeTarget = ({ text }: RepositoryFiles) =>
  ['check', 'test'].find((target) => new RegExp(`^${target}[ \\t]*:(?!=)`, 'm').test(text('Makefile')));

/** The files of local settings that git ignores, and so would not bring. */
async function listIgnoredEnvFiles(cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const listed = await tryGit({ cwd, env }, [
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  return splitOnNul(listed ?? '').filter((file) => /(^|\/)\.env(\.[^/]+)?$/.test(file));
}

export async function suggestSettings(folder: string, env: NodeJS.ProcessEnv): Promise<RepositorySettings> {
  const files: RepositoryFiles = {
    has: (name) => fs.existsSync(path.join(folder, name)),
    text(name) {
      try {
        return readText(path.join(folder, name)) ?? '';
      } catch {
        return '';
      }
    },
  };
  const found = ECOSYSTEMS.map((suggest) => suggest(files));
  const joined = (key: 'setup' | 'check') => found.flatMap((suggestion) => suggestion?.[key] || []).join(' && ');
  const target = findMakeTarget(files);
  return {
    setup: joined('setup'),
    check: target ? `make ${target}` : joined('check'),
    copyFiles: await listIgnoredEnvFiles(folder, env),
  };
}
