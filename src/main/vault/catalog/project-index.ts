import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { type FileProblem, PROJECT_FOLDERS, PROJECT_TYPES, type ProjectFolder } from '../../../shared/vault/project.ts';
import { foldCase, nfc, toOneLine } from '../../../shared/vault/text.ts';
import type { Sliceable } from '../../platform/async/slices.ts';
import { type FrontMatter, fieldValue, readFrontMatter } from '../format/front-matter.ts';
import { compareText, sortKey } from '../format/sort.ts';
import type { FileContent } from './file-content.ts';
import type { ProjectHead, ProjectHeadCache } from './project-head-cache.ts';
import type { SlicedRunner } from './sliced-runner.ts';
import { FILES_PER_STEP, type FileNode, type FileParser, type FolderListing, FolderNode, readAll } from './tree.ts';
import { buildTrigrams, type Trigrams } from './trigrams.ts';

export const PROJECTS_FOLDER = '10k-projects';

export class ProjectFile {
  readonly path: string;
  readonly filename: string;
  readonly frontMatter: FrontMatter;
  readonly problem?: FileProblem;
  readonly title: string;
  readonly nfcTitle: string;
  readonly sortKey: string;
  readonly type: string;
  readonly due: string | null;
  #trigrams?: Trigrams;

  constructor(
    readonly folder: ProjectFolder,
    readonly areaFolder: string,
    node: FileNode<ProjectFile>,
    { text, problem }: FileContent,
  ) {
    this.path = node.path;
    this.filename = node.stem;
    this.frontMatter = readFrontMatter(text);
    this.problem = problem ?? (this.frontMatter.status === 'unclosed' ? 'front_matter' : undefined);
    this.title = this.field('title') ?? this.filename;
    this.nfcTitle = nfc(this.title);
    this.sortKey = sortKey(this.nfcTitle);
    const type = this.field('type') ?? 'standard';
    this.type = PROJECT_TYPES.find((known) => known === type.toLowerCase()) ?? type;
    this.due = this.field('due');
  }

  field(key: string): string | null {
    return fieldValue(this.frontMatter, key);
  }

  /** Of the title and the body, folded. */
  get trigrams(): Trigrams {
    this.#trigrams ??= buildTrigrams(foldCase(`${this.title}\n${this.frontMatter.body}`));
    return this.#trigrams;
  }
}

export const compareTitles = (a: ProjectFile, b: ProjectFile): number => compareText(a.sortKey, b.sortKey);

export const compareFolderThenTitle = (a: ProjectFile, b: ProjectFile): number =>
  a.folder === b.folder ? compareTitles(a, b) : PROJECT_FOLDERS.indexOf(a.folder) - PROJECT_FOLDERS.indexOf(b.folder);

/** A text is a title, or failing that a filename. */
export type ProjectRef = string | { filename: string; path?: string };

type Folders = readonly ProjectFolder[];

function* listAll(folders: FolderNode<ProjectFile>[]): Sliceable {
  for (const folder of folders) if (!folder.isChecked && folder.list().files.length > FILES_PER_STEP) yield;
}

interface AreaFiles {
  nodes: FileNode<ProjectFile>[];
  parse: FileParser<ProjectFile>;
}

function* readAreas(areas: AreaFiles[], found: ProjectFile[]): Sliceable {
  for (const { nodes, parse } of areas) yield* readAll(nodes, parse, found);
}

/** The project files. */
export class ProjectIndex {
  readonly #root: string;
  readonly #folders: Map<ProjectFolder, FolderNode<ProjectFile>>;

  constructor(
    dir: string,
    private readonly runner: SlicedRunner,
    private readonly headCache: ProjectHeadCache,
  ) {
    this.#root = path.join(dir, PROJECTS_FOLDER);
    this.#folders = new Map(
      PROJECT_FOLDERS.map((folder) => [folder, new FolderNode(this.resolvePath(folder), runner)]),
    );
  }

  resolvePath(folder: ProjectFolder, ...below: string[]): string {
    return path.join(this.#root, folder, ...below);
  }

  areaFolders(
    folders: Folders = PROJECT_FOLDERS,
  ): (FolderListing<ProjectFile> & { folder: ProjectFolder; name: string })[] {
    return folders.flatMap((folder) => {
      const areas = this.#folders.get(folder)?.list().folders ?? [];
      this.runner.runOrPostpone(listAll(areas));
      return areas.map((area) => ({ ...area.list(), folder, name: area.name }));
    });
  }

  #areaFiles(folders: Folders, wanted?: (filename: string) => boolean): AreaFiles[] {
    return this.areaFolders(folders).map(({ folder, name, files }) => ({
      nodes: wanted ? files.filter(({ stem }) => wanted(stem)) : files,
      parse: (source: FileContent, node: FileNode<ProjectFile>) => new ProjectFile(folder, name, node, source),
    }));
  }

  /** Like `read`, but a new process need not open a file that is as an earlier one saw it. */
  readHeads(folder: ProjectFolder, wanted?: (filename: string) => boolean): ProjectHead[] {
    const heads: ProjectHead[] = [];
    this.runner.runOrPostpone(this.headCache.collect(this.#areaFiles([folder], wanted), heads));
    return heads;
  }

  /** By folder, then path. Only the files whose filename passes `wanted` are opened. */
  read(folders: Folders = PROJECT_FOLDERS, wanted?: (filename: string) => boolean): ProjectFile[] {
    const projects: ProjectFile[] = [];
    this.runner.runOrPostpone(readAreas(this.#areaFiles(folders, wanted), projects));
    return projects;
  }

  filenames(): Set<string> {
    const files = this.areaFolders().flatMap((area) => area.files);
    return new Set(files.filter((node) => !node.isLink || node.isFile).map((node) => node.stem));
  }

  findByFilename(filename: string, folders: Folders = PROJECT_FOLDERS): ProjectFile | undefined {
    const wanted = nfc(filename);
    for (const folder of folders) {
      const [project] = this.read([folder], (candidate) => candidate === wanted);
      if (project) return project;
    }
    return undefined;
  }

  /** In the first of the folders that has it. */
  find(ref: ProjectRef, folders: Folders): ProjectFile | undefined {
    const wanted = nfc(typeof ref === 'string' ? toOneLine(ref) : ref.filename);
    const wantedPath = typeof ref === 'string' ? undefined : ref.path;
    for (const key of typeof ref === 'string' ? (['nfcTitle', 'filename'] as const) : (['filename'] as const)) {
      for (const folder of folders) {
        const opened = this.read([folder], (filename) => key === 'nfcTitle' || filename === wanted);
        const matches = opened.filter(
          (project) => project[key] === wanted && project.path === (wantedPath ?? project.path),
        );
        if (matches.length === 1) return matches[0];
        if (matches.length === 0) continue;
        const advice = key === 'filename' ? 'Rename one of them' : 'Give the filename instead';
        const paths = matches.map((project) => project.path).join(' and ');
        throw new TarmacError('conflict', `More than one project is called '${wanted}': ${paths}. ${advice}.`);
      }
    }
    return undefined;
  }

  conflictCopies(): string[] {
    const beside = [...this.#folders.values()].flatMap((folder) => folder.list().conflictCopies);
    return [...this.areaFolders().flatMap((area) => area.conflictCopies), ...beside];
  }

  unreadableFolders(): string[] {
    const folders = [...this.#folders.values()].flatMap((folder) => [folder, ...folder.list().folders]);
    return folders.filter((folder) => folder.list().isUnreadable).map((folder) => folder.path);
  }
}
