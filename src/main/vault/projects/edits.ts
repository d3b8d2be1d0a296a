import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import type { InputOf } from '../../../shared/operations/index.ts';
import type { ProjectFolder } from '../../../shared/vault/project.ts';
import { LIVE_FOLDERS, type ProjectFile, type ProjectRef } from '../catalog/projects.ts';
import { areaNamed } from '../config.ts';
import type { FieldChanges } from '../format/field-edits.ts';
import { filenameFromTitle } from '../format/filename.ts';
import { projectTemplate } from '../format/templates.ts';
import { fold, nfc, oneLine } from '../format/text.ts';
import type { Edit } from '../store.ts';
import { refuseToComplete, refuseToShelve } from './blockers.ts';

// File systems allow 255 bytes, and `.md` takes three.
const LONGEST_FILENAME_BYTES = 252;

export function create(edit: Edit, input: InputOf<'create_project'>) {
  const title = oneLine(input.title);
  const area = areaNamed(edit.config, input.area);
  const filename = filenameFromTitle(title);
  if (!filename)
    throw new TarmacError('invalid_input', `The title '${title}' needs a letter or digit to make a filename from`);
  if (Buffer.byteLength(filename) > LONGEST_FILENAME_BYTES) {
    throw new TarmacError(
      'too_large',
      `The title is too long: its filename would be over ${LONGEST_FILENAME_BYTES} bytes`,
    );
  }
  // Names that differ only in case are one file on macOS and Windows.
  const folded = fold(filename);
  const twin = edit.projects.read().find((other) => fold(other.filename) === folded || other.nfcTitle === nfc(title));
  if (twin)
    throw new TarmacError('conflict', `Project '${title}' already exists in ${twin.folder}/ as ${twin.filename}.md`);

  const file = edit.projects.pathOf(input.folder, areaFolder(edit, input.folder, area.kebab), `${filename}.md`);
  const project = { ...input, title, area: area.name, isActive: input.folder === 'active' };
  edit.drafts.open(file, { template: projectTemplate(project, edit.today) });
  edit.description = `Create project '${title}'`;
  return { title, path: file, filename };
}

/** The area's folder as it is spelt on disk, so that `Health/` does not gain a `health/` beside it. */
function areaFolder({ projects }: Edit, folder: ProjectFolder, kebab: string): string {
  const names = projects.areaFolders([folder]).map(({ name }) => name);
  return names.includes(kebab) ? kebab : (names.find((name) => fold(name) === fold(kebab)) ?? kebab);
}

const nameIn = (ref: ProjectRef) => (typeof ref === 'string' ? ref : ref.filename);

function take({ projects }: Edit, ref: ProjectRef, folders: readonly ProjectFolder[], where = ''): ProjectFile {
  const project = projects.find(ref, folders);
  if (!project) throw new TarmacError('not_found', `Project '${nameIn(ref)}' not found${where}`);
  return project;
}

function change(
  edit: Edit,
  verb: string,
  project: ProjectFile,
  fields: FieldChanges,
  to: { folder?: ProjectFolder; area?: string } = {},
) {
  const draft = edit.drafts.open(project.path);
  draft.setFields(fields);
  const { folder = project.folder, area = project.areaFolder } = to;
  const target = edit.projects.pathOf(folder, areaFolder(edit, folder, area), path.basename(project.path));
  if (target !== project.path) draft.movedTo = target;
  edit.description = `${verb} project '${project.title}'`;
  return { title: project.title, from: project.path, path: target, date: edit.today };
}

export function complete(edit: Edit, ref: ProjectRef) {
  const project =
    edit.projects.find(ref, ['active']) ?? take(edit, ref, ['completed', 'incubator', 'descoped'], ' in active folder');
  if (project.folder !== 'active') {
    const reason =
      project.folder === 'completed' ? 'is already completed' : `is not active (found in ${project.folder})`;
    throw new TarmacError('wrong_status', `Project '${nameIn(ref)}' ${reason}`);
  }
  refuseToComplete(edit, project);
  return change(edit, 'Complete', project, { completed: edit.today }, { folder: 'completed' });
}

export function activate(edit: Edit, ref: ProjectRef) {
  const project = take(edit, ref, ['incubator'], ' in incubator folder');
  return change(edit, 'Activate', project, { started: edit.today }, { folder: 'active' });
}

export function incubate(edit: Edit, ref: ProjectRef) {
  const project = take(edit, ref, ['active'], ' in active folder');
  refuseToShelve(edit, project, 'moving to incubator');
  return change(edit, 'Incubate', project, { started: null }, { folder: 'incubator' });
}

export function descope(edit: Edit, ref: ProjectRef) {
  const project = take(edit, ref, LIVE_FOLDERS, ' in active or incubator folders');
  refuseToShelve(edit, project, 'descoping');
  return change(edit, 'Descope', project, { started: null, descoped: edit.today }, { folder: 'descoped' });
}

export function reopen(edit: Edit, ref: ProjectRef) {
  const project = take(edit, ref, ['completed', 'descoped'], ' in completed or descoped folders');
  return { path: change(edit, 'Reopen', project, { completed: null, descoped: null }, { folder: 'active' }).path };
}

/** Sets or removes fields of an active, incubator or completed project. `area` names a folder to move it to. */
export function update(edit: Edit, ref: ProjectRef, fields: FieldChanges, area?: string) {
  const project = take(edit, ref, ['active', 'incubator', 'completed']);
  const { path } = change(edit, `Change the ${Object.keys(fields).join(', ')} of`, project, fields, { area });
  return { title: project.title, path };
}
