import { TarmacError } from '../../../shared/errors.ts';
import { editVault, getNotes, mirrorVault, redo } from '../../../shared/operations/vault/screens.ts';
import { implement, type Operation } from '../../registry/index.ts';
import { isIllegible, refusal } from '../catalog/source.ts';
import type { View } from '../catalog/view.ts';
import { reviewDays } from '../config.ts';
import type { History } from '../history.ts';
import type { Store } from '../store.ts';

function notesOf({ projects }: View, filename: string) {
  const project = projects.withFilename(filename);
  if (!project) throw new TarmacError('not_found', `Project '${filename}' not found`);
  if (project.problem && isIllegible({ text: project.frontMatter.body, problem: project.problem }))
    throw refusal(project.path, project.problem);
  return { body: project.frontMatter.body };
}

/** Only the app calls these, so no other command pays for loading the larger ones. */
export const screenOperations = (store: Store, history: History): Operation[] => [
  implement(mirrorVault, async ({ known }) => {
    const { mirror } = await import('./mirror.ts');
    return store.read(async (view) => ({ ...(await mirror(view, known)), reviewDays: reviewDays(store.options) }));
  }),
  implement(getNotes, ({ filename }) => store.read((view) => notesOf(view, filename))),
  implement(editVault, async ({ steps, description, place }, { caller }) => {
    const { planSteps } = await import('./steps.ts');
    return history.edit(caller, (edit) => planSteps(edit, steps, description), place);
  }),
  implement(redo, (_, { caller }) => history.redo(caller)),
];
