// Detects a repository's technologies from the packages that it depends on or imports.
import { countOccurrences } from '../data/sorting.ts';
import { getLanguage, isScript } from '../formats/file-types.ts';
import { listDependencies } from './packages.ts';
import type { Repository } from './repository.ts';
import { readSources } from './sources.ts';

/** For each role, each technology with the names of its packages and modules. The more specific come first. */
const TECHNOLOGIES = {
  framework: {
    Electron: 'electron',
    Tauri: 'tauri @tauri-apps/api @tauri-apps/cli',
    'Next.js': 'next',
    Nuxt: 'nuxt',
    SvelteKit: '@sveltejs/kit',
    Astro: 'astro',
    NestJS: '@nestjs/core',
    Angular: '@angular/core',
    'React Native': 'react-native',
    React: 'react',
    Vue: 'vue',
    Svelte: 'svelte',
    Express: 'express',
    Fastify: 'fastify',
    Hono: 'hono',
    Koa: 'koa',
    Django: 'django',
    FastAPI: 'fastapi',
    Flask: 'flask',
    Laravel: 'laravel/framework',
    Symfony: 'symfony/framework-bundle',
    Axum: 'axum',
    'Actix Web': 'actix-web',
    Gin: 'github.com/gin-gonic/gin',
  },
  database: {
    PostgreSQL:
      'pg postgres pg-promise @neondatabase/serverless psycopg psycopg2 psycopg2-binary asyncpg pg8000 tokio-postgres github.com/lib/pq github.com/jackc/pgx/v5',
    MySQL:
      'mysql mysql2 mariadb pymysql mysqlclient mysqldb aiomysql mysql-connector-python github.com/go-sql-driver/mysql',
    MongoDB: 'mongodb mongoose pymongo motor mongoengine mongodb/mongodb go.mongodb.org/mongo-driver',
    SQLite:
      'sqlite sqlite3 better-sqlite3 node:sqlite bun:sqlite @libsql/client aiosqlite rusqlite github.com/mattn/go-sqlite3',
  },
  testing: {
    Vitest: 'vitest',
    Jest: 'jest @jest/globals ts-jest',
    Mocha: 'mocha',
    'Bun test': 'bun:test',
    'node:test': 'node:test',
    pytest: 'pytest',
    unittest: 'unittest',
    Playwright: '@playwright/test',
    Cypress: 'cypress',
    PHPUnit: 'phpunit/phpunit',
  },
  build: {
    Vite: 'vite',
    webpack: 'webpack',
    Rollup: 'rollup',
    Rolldown: 'rolldown',
    tsup: 'tsup',
    esbuild: 'esbuild',
    Parcel: 'parcel',
    Turborepo: 'turbo',
    tsc: 'typescript',
    setuptools: 'setuptools',
    Hatch: 'hatchling',
  },
  components: {
    'Material UI': '@mui/material @material-ui/core',
    'Chakra UI': '@chakra-ui/react',
    'Ant Design': 'antd',
    Mantine: '@mantine/core',
    'Radix UI': 'radix-ui @radix-ui/*',
    'Headless UI': '@headlessui/react',
    'React Bootstrap': 'react-bootstrap',
    'React Aria': 'react-aria react-aria-components',
  },
  styling: {
    'Tailwind CSS': 'tailwindcss',
    'styled-components': 'styled-components',
    Emotion: '@emotion/react @emotion/styled',
  },
  icons: {
    Lucide: 'lucide-react lucide',
    'Material Icons': '@mui/icons-material',
    Heroicons: '@heroicons/react',
    'React Icons': 'react-icons',
    'Tabler Icons': '@tabler/icons-react',
    Phosphor: '@phosphor-icons/react',
    'Font Awesome': '@fortawesome/*',
  },
  state: {
    Zustand: 'zustand',
    Redux: 'redux react-redux @reduxjs/toolkit',
    Jotai: 'jotai',
    MobX: 'mobx',
    Recoil: 'recoil',
    Pinia: 'pinia',
    XState: 'xstate',
  },
  fetching: {
    'TanStack Query': '@tanstack/react-query react-query',
    SWR: 'swr',
    Apollo: '@apollo/client',
    tRPC: '@trpc/client',
    Axios: 'axios',
    ky: 'ky',
    got: 'got',
    'node-fetch': 'node-fetch',
  },
  routing: {
    'React Router': 'react-router react-router-dom',
    'TanStack Router': '@tanstack/react-router',
    'Next.js router': 'next/link next/navigation next/router',
    'Vue Router': 'vue-router',
    wouter: 'wouter',
  },
};

export type TechnologyRole = keyof typeof TECHNOLOGIES;

interface Technology {
  name: string;
  /** How many files import it. None, if it is only declared. */
  files: number;
}

/**
 * The names under which TECHNOLOGIES may list a package or an import. For `@a/b/c` they are `@a/b/c`, `@a/b` and
 * `@a/*`.
 */
function listPackageNames(specifier: string, separator: string): string[] {
  const [first = '', second] = specifier.toLowerCase().split(separator);
  return [specifier.toLowerCase(), ...(first.startsWith('@') ? [`${first}/${second}`, `${first}/*`] : [first])];
}

export const listImportedNames = (file: string, imports: string[]): Set<string> =>
  new Set(imports.flatMap((specifier) => listPackageNames(specifier, isScript(file) ? '/' : '.')));

export async function detectStack(repository: Repository): Promise<(role: TechnologyRole) => Technology[]> {
  const declared = new Set(
    repository
      .memoize(listDependencies)
      .flatMap(({ name, ecosystem }) => (ecosystem === 'npm' ? listPackageNames(name, '/') : name.toLowerCase())),
  );
  const imported = [...(await repository.memoize(readSources))].map(([file, { imports }]) =>
    listImportedNames(file, imports),
  );
  return (role) =>
    Object.entries(TECHNOLOGIES[role]).flatMap(([name, packages]) => {
      const names = packages.split(' ');
      const files = imported.filter((fileImports) => names.some((packageName) => fileImports.has(packageName))).length;
      return files > 0 || names.some((packageName) => declared.has(packageName)) ? [{ name, files }] : [];
    });
}

/** Files of code by language, the commonest first. */
export const countLanguages = (repository: Repository) =>
  countOccurrences(repository.listPaths().flatMap((file) => getLanguage(file) ?? []));
