// Turning the names that a caller gives into lists and tags that exist.
import { TarmacError } from '../../../shared/errors.ts';
import type { ListPlace } from '../catalog/list.ts';
import { asContext } from '../catalog/lists.ts';
import type { View } from '../catalog/view.ts';
import { nfc, oneLine } from '../format/text.ts';
import { isTag } from '../format/words.ts';

/** A filename, given with or without the `+` of its tag. */
export const asFilename = (name: string): string => nfc(name.trim().replace(/^\+/, ''));

export function listNamed({ lists }: View, context: string): ListPlace {
  const place = lists.named(context);
  if (!place) throw new TarmacError('not_found', `Context file ${asContext(context)}.md does not exist`);
  return place;
}

/** The filename to tag an action with. */
export function projectTag({ projects }: View, name: string): string {
  const project = projects.withFilename(asFilename(name), ['active', 'incubator', 'completed']);
  if (!project) throw new TarmacError('not_found', `Project '${name}' does not exist in any folder`);
  if (isTag(`+${project.filename}`)) return project.filename;
  throw new TarmacError(
    'invalid_input',
    `'${project.filename}' cannot be a + tag. Rename ${project.path} so that it starts with a letter or digit and has no spaces.`,
  );
}

export function actionText(text: string): string {
  const line = oneLine(text);
  if (!line) throw new TarmacError('invalid_input', 'text: must not be blank');
  return line;
}
