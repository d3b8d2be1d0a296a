import type { ProjectFolder } from '../../shared/vault/project.ts';

/** Whether a project in this folder is still to be done. */
export const isOpen = (folder: ProjectFolder): boolean => folder === 'active' || folder === 'incubator';
