import path from 'node:path';
import type { Goal } from '../../../shared/vault/project.ts';
import type { FolderNode } from '../catalog/tree.ts';
import { type FrontMatter, fieldValue, readFrontMatter } from '../format/front-matter.ts';
import { sortByText } from '../format/sort.ts';

export function readGoals(folder: FolderNode<FrontMatter>): Goal[] {
  const files = [...folder.walk()]
    .flatMap((listing) => listing.files)
    .filter(({ name }) => name !== '_goals-summary.md');
  const goals = files.flatMap((node) => {
    const frontMatter = node.read(({ text }) => readFrontMatter(text));
    if (!frontMatter || fieldValue(frontMatter, 'type')?.toLowerCase() !== 'goal') return [];
    const started = fieldValue(frontMatter, 'started');
    return {
      title: fieldValue(frontMatter, 'title') ?? '',
      area: fieldValue(frontMatter, 'area') ?? '',
      filename: node.name,
      file_path: path.relative(folder.path, node.path).split(path.sep).join('/'),
      ...(started && { started }),
    };
  });
  return sortByText(goals, (goal) => goal.file_path);
}
