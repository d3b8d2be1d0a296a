// Resolves an import to a file of the project, to a package, or to neither.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { asObject, asText, asTexts, getField } from '../data/untyped.ts';
import { isScript } from '../formats/file-types.ts';
import { parseJsonWithComments } from '../formats/json.ts';
import { listEntryPoints, listTargets } from './entry-points.ts';
import { findPythonModule, findScript, findSourceByPath } from './module-files.ts';
import { findManifest, listEnclosingPackages, listPackages, listParentFolders } from './packages.ts';
import type { Repository } from './repository.ts';

interface Aliases {
  baseUrl?: string;
  /** From a pattern to its targets, which are relative to the project. */
  paths?: [pattern: string, targets: string[]][];
}

const MAX_EXTENDS_DEPTH = 8;

/** The modules that come with Python, from 3.11 on: `sys.stdlib_module_names`, less the private ones. */
const PYTHON_STDLIB = new Set(
  `__future__ __main__ _thread abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore
  atexit audioop base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs
  codeop collections colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg
  crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip
  enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass
  gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io
  ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes
  mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator
  optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath
  pprint profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib
  resource rlcompleter runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr
  socket socketserver spwd sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep
  struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios textwrap this
  threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types
  typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib
  xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`.split(/\s+/),
);

/** The targets of the longest pattern that fits, with its star filled in. */
function expandAlias(patterns: NonNullable<Aliases['paths']>, specifier: string): string[] | undefined {
  for (const [pattern, targets] of patterns.toSorted(([a], [b]) => b.length - a.length)) {
    const [before = '', after] = pattern.split('*');
    if (after === undefined ? specifier !== before : !(specifier.startsWith(before) && specifier.endsWith(after)))
      continue;
    const star = specifier.slice(before.length, specifier.length - (after?.length ?? 0));
    return targets.map((target) => target.replace('*', () => star));
  }
  return undefined;
}

const getNpmPackageName = (specifier: string) => /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|\?|$)/.exec(specifier)?.[0];

export class ImportResolver {
  private readonly repository: Repository;
  private readonly aliasesByConfig = new Map<string, Aliases>();
  private readonly resolved = new Map<string, string | undefined>();
  private readonly modules: Map<string, string>;
  private readonly folders: Map<string | undefined, string>;
  private readonly pythonRoots: string[];

  constructor(repository: Repository) {
    this.repository = repository;
    const [packages, entries] = [repository.memoize(listPackages), repository.memoize(listEntryPoints)];
    this.modules = new Map(entries.filter(({ kind }) => kind === 'module').map(({ name, file }) => [name, file]));
    this.folders = new Map(packages.map((owner) => [findManifest(owner, 'npm')?.name, owner.path]));
    // The folders that hold Python's top-level packages.
    const markers = new Set(repository.listPaths((file) => file.endsWith('/__init__.py')).map(posix.dirname));
    this.pythonRoots = [...new Set([...markers].map(posix.dirname).filter((folder) => !markers.has(folder)))];
  }

  private readAliases(config: string, depth = 0): Aliases {
    let aliases = this.aliasesByConfig.get(config);
    if (aliases || depth > MAX_EXTENDS_DEPTH || !this.repository.files.has(config)) return aliases ?? {};
    // Set before recursing, so that configs that extend each other do not loop.
    this.aliasesByConfig.set(config, {});
    const data = this.repository.parseHere(config, parseJsonWithComments);
    const folder = posix.dirname(config);
    const referenced = [getField(data, 'references')].flat().map((reference) => getField(reference, 'path'));
    const bases = [...asTexts(referenced), ...asTexts(getField(data, 'extends'))].map((base) =>
      this.readAliases(posix.join(folder, base.endsWith('.json') ? base : `${base}.json`), depth + 1),
    );
    const options = asObject(getField(data, 'compilerOptions'));
    const ownBase = asText(options.baseUrl);
    const baseUrl = ownBase ? posix.join(folder, ownBase) : bases.findLast((base) => base.baseUrl)?.baseUrl;
    const ownPaths = Object.entries(asObject(options.paths)).map(([pattern, targets]): [string, string[]] => [
      pattern,
      asTexts(targets).map((target) => posix.join(baseUrl ?? folder, target)),
    ]);
    aliases = { baseUrl, paths: ownPaths.length > 0 ? ownPaths : bases.findLast((base) => base.paths)?.paths };
    this.aliasesByConfig.set(config, aliases);
    return aliases;
  }

  private listAliasTargets(from: string, specifier: string): string[] {
    const configs = listParentFolders(from).flatMap((folder) =>
      ['tsconfig.json', 'jsconfig.json'].map((name) => posix.join(folder, name)),
    );
    const config = configs.find((file) => this.repository.files.has(file));
    const { baseUrl, paths = [] } = config ? this.readAliases(config) : {};
    return expandAlias(paths, specifier) ?? (baseUrl ? [posix.join(baseUrl, specifier)] : []);
  }

  private findInPackage(folder: string, target: string): string | undefined {
    return findSourceByPath(this.repository, folder, target) ?? findScript(this.repository, posix.join(folder, target));
  }

  private resolveScript(from: string, specifier: string): string | undefined {
    const { repository } = this;
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const target = posix.join(posix.dirname(from), specifier);
      const found = findScript(repository, target);
      if (found) return found;
      // A test may import what the package builds.
      const folder = listEnclosingPackages(repository, target)[0]?.path ?? '.';
      return findSourceByPath(repository, folder, posix.relative(`/${folder}`, `/${target}`));
    }
    if (specifier.startsWith('#')) {
      const [owner] = listEnclosingPackages(repository, from);
      const entries = Object.entries(asObject(findManifest(owner, 'npm')?.data.imports));
      const [target] =
        expandAlias(
          entries.map(([pattern, entry]) => [pattern, listTargets(entry)]),
          specifier,
        ) ?? [];
      if (owner && target) return this.findInPackage(owner.path, target);
    }
    const alias = this.listAliasTargets(from, specifier).flatMap((target) => findScript(repository, target) ?? []);
    const name = getNpmPackageName(specifier);
    const folder = name && this.folders.get(name);
    const inside = `.${specifier.slice(name?.length)}`;
    return (
      alias[0] ??
      this.modules.get(specifier) ??
      (folder ? (this.findInPackage(folder, inside) ?? this.findInPackage(folder, `src/${inside}`)) : undefined)
    );
  }

  private resolvePython(from: string, specifier: string): string | undefined {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const above = listParentFolders(from);
    if (dots > 0) return findPythonModule(this.repository, [above[dots - 1] ?? '.'], specifier);
    const outside = above.filter((folder) => !this.repository.files.has(posix.join(folder, '__init__.py')));
    return findPythonModule(this.repository, [...outside, 'src', '.', ...this.pythonRoots], specifier);
  }

  /** The file of the project that `from` means by an import. */
  resolveFile(from: string, specifier: string): string | undefined {
    const resolve = isScript(from) ? this.resolveScript : this.resolvePython;
    const key = `${isScript(from)} ${posix.dirname(from)}\0${specifier}`;
    if (!this.resolved.has(key)) this.resolved.set(key, resolve.call(this, from, specifier));
    return this.resolved.get(key);
  }

  /** The package that an import names, unless it is a path, an alias or a part of Node or Python. */
  resolvePackage(from: string, specifier: string): string | undefined {
    if (!isScript(from)) {
      const [top = ''] = specifier.split('.');
      return top && !PYTHON_STDLIB.has(top) && !this.resolveFile(from, specifier) ? top : undefined;
    }
    const name = isBuiltin(specifier) ? undefined : getNpmPackageName(specifier);
    return name && (this.folders.has(name) || !this.resolveFile(from, specifier)) ? name : undefined;
  }
}

export const createResolver = (repository: Repository): ImportResolver => new ImportResolver(repository);
