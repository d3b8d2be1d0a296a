import { FOUNDATION_FOLDER } from '../project/folders.ts';
import type { ProjectDirectory } from '../project/project-directory.ts';

const DOCUMENTS = ['README.md', 'API.md', 'ARCHITECTURE.md', 'COMPONENTS.md', 'SCHEMA.md', 'USER-GUIDE.md'];

/** Which of the six documents that a project should have exist, and where. `Readme.md` is a README too. */
export function findFoundationDocs(project: ProjectDirectory): { available: string[]; missing: string[] } {
  const folders = ['.', FOUNDATION_FOLDER].map((folder) => ({
    label: folder === '.' ? 'root' : folder,
    names: new Set(project.list(folder).map((name) => name.toLowerCase())),
  }));
  const found = DOCUMENTS.map((name) => ({ name, where: folders.find(({ names }) => names.has(name.toLowerCase())) }));
  return {
    available: found.flatMap(({ name, where }) => (where ? `${name} (${where.label})` : [])),
    missing: found.flatMap(({ name, where }) => (where ? [] : name)),
  };
}
