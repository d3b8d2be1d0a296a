import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import { capitalize } from '../../../shared/format-text.ts';
import type { ProjectFolder, ProjectMoveName } from '../../../shared/vault/project.ts';
import { datesAfterMove, findProjectMove, PROJECT_FOLDERS, PROJECT_MOVES } from '../../../shared/vault/project.ts';
import type { StepInput } from '../../../shared/vault/step-inputs.ts';
import { foldCase, nfc, toOneLine } from '../../../shared/vault/text.ts';
import type { ProjectFile, ProjectRef } from '../catalog/project-index.ts';
import type { VaultView } from '../catalog/view.ts';
import { requireArea } from '../config/config.ts';
import type { FieldChanges } from '../format/field-edits.ts';
import { filenameFromTitle } from '../format/filename.ts';
import { projectTemplate } from '../format/templates.ts';
import type { VaultEdit } from '../write/store.ts';
import { assertCompletable, assertNoOpenActions } from './blockers.ts';

// File systems allow 255 bytes, and `.md` takes three.
const MAX_FILENAME_BYTES = 252;

export function createProject(edit: VaultEdit, input: StepInput<'create_project'>) {
  const title = toOneLine(input.title);
  const area = requireArea(edit.config, input.area);
  const filename = filenameFromTitle(title);
  if (!filename)
    throw new TarmacError('invalid_input', `The title '${title}' needs a letter or digit to make a filename from`);
  if (Buffer.byteLength(filename) > MAX_FILENAME_BYTES) {
    throw new TarmacError('too_large', `The title is too long: its filename would be over ${MAX_FILENAME_BYTES} bytes`);
  }
  // Names that differ only in case are one file on macOS and Windows.
  const folded = foldCase(filename);
  const twin = edit.projects
    .read()
    .find((other) => foldCase(other.filename) === folded || other.nfcTitle === nfc(title));
  if (twin)
    throw new TarmacError('conflict', `Project '${title}' already exists in ${twin.folder}/ as ${twin.filename}.md`);

  const file = edit.projects.resolvePath(
    input.folder,
    findAreaFolder(edit, input.folder, area.kebab),
    `${filename}.md`,
  );
  const project = { ...input, title, area: area.name, isActive: input.folder === 'active' };
  edit.drafts.open(file, { template: projectTemplate(project, edit.today) });
  edit.description = `Create project '${title}'`;
  return { title, path: file, filename };
}

/** The area's folder as it is spelt on disk, so that `Health/` does not gain a `health/` beside it. */
function findAreaFolder({ projects }: VaultEdit, folder: ProjectFolder, kebab: string): string {
  const names = projects.areaFolders([folder]).map(({ name }) => name);
  return names.includes(kebab) ? kebab : (names.find((name) => foldCase(name) === foldCase(kebab)) ?? kebab);
}

const nameInRef = (ref: ProjectRef) => (typeof ref === 'string' ? ref : ref.filename);

function requireProject({ projects }: VaultView, ref: ProjectRef, folders: readonly ProjectFolder[], where = '') {
  const project = projects.find(ref, folders);
  if (!project) throw new TarmacError('not_found', `Project '${nameInRef(ref)}' not found${where}`);
  return project;
}

/** A descoped project keeps its fields as they were. */
export const requireProjectToUpdate = (view: VaultView, ref: ProjectRef): ProjectFile =>
  requireProject(view, ref, ['active', 'incubator', 'completed']);

/** Fails in the words of execution-system-mcp. */
export function requireProjectToMove(view: VaultView, ref: ProjectRef, move: ProjectMoveName): ProjectFile {
  const { from } = PROJECT_MOVES[move];
  const where = ` in ${from.join(' or ')} ${from.length > 1 ? 'folders' : 'folder'}`;
  if (move !== 'complete') return requireProject(view, ref, from, where);
  const project =
    view.projects.find(ref, from) ?? requireProject(view, ref, ['completed', 'incubator', 'descoped'], where);
  if (project.folder === 'active') return project;
  const reason = project.folder === 'completed' ? 'is already completed' : `is not active (found in ${project.folder})`;
  throw new TarmacError('wrong_status', `Project '${nameInRef(ref)}' ${reason}`);
}

function changeProject(
  edit: VaultEdit,
  verb: string,
  project: ProjectFile,
  fields: FieldChanges,
  to: { folder?: ProjectFolder; area?: string },
) {
  const draft = edit.drafts.open(project.path);
  draft.setFields(fields);
  const { folder = project.folder, area = project.areaFolder } = to;
  const target = edit.projects.resolvePath(folder, findAreaFolder(edit, folder, area), path.basename(project.path));
  if (target !== project.path) draft.movedTo = target;
  edit.description = `${verb} project '${project.title}'`;
  return { title: project.title, path: target };
}

export function updateProject(edit: VaultEdit, step: StepInput<'update_project'>) {
  const { type, due, repo, last_reviewed } = step;
  const area = step.area === undefined ? undefined : requireArea(edit.config, step.area);
  const changes = Object.entries({ area: area?.name, type, due, repo, last_reviewed });
  const fields = Object.fromEntries(
    changes.flatMap(([key, value]) => (value === undefined ? [] : [[key, value || null]])),
  );
  const verb = `Change the ${Object.keys(fields).join(', ')} of`;
  return changeProject(edit, verb, requireProjectToUpdate(edit, step), fields, { area: area?.kebab });
}

export function moveProject(edit: VaultEdit, step: StepInput<'move_project'>) {
  const origins = PROJECT_FOLDERS.filter((from) => findProjectMove(from, step.folder));
  const project = edit.projects.find(step, origins) ?? requireProject(edit, step, PROJECT_FOLDERS);
  const move = findProjectMove(project.folder, step.folder);
  if (!move)
    throw new TarmacError(
      'wrong_status',
      `Project '${project.title}' cannot go from ${project.folder} to ${step.folder}`,
    );
  if (move === 'complete') assertCompletable(edit, project);
  if (move === 'incubate') assertNoOpenActions(edit, project, 'moving to incubator');
  if (move === 'descope') assertNoOpenActions(edit, project, 'descoping');
  const moved = changeProject(edit, capitalize(move), project, datesAfterMove(move, edit.today), {
    folder: step.folder,
  });
  return { ...moved, from: project.path, date: edit.today };
}
