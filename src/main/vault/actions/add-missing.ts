// Adds a batch of actions that may have been added before.

import { uniqueBy } from '../../../shared/collections.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { escapeActionText } from '../../../shared/vault/line.ts';
import { toActionText, toFilename } from '../../../shared/vault/line-edits.ts';
import { PROJECT_FOLDERS } from '../../../shared/vault/project.ts';
import type { Step } from '../../../shared/vault/step-inputs.ts';
import { nfc } from '../../../shared/vault/text.ts';
import type { VaultView } from '../catalog/view.ts';
import { requireTaggableProject } from './edits.ts';
import { requireList } from './lookup.ts';
import { isTagged } from './queries.ts';

export interface MarkedAction {
  text: string;
  /** One word, written after the text, by which the action is known however it is reworded. */
  mark: string;
}

export interface ActionBatch {
  context: string;
  /** A title or a filename. */
  project: string;
  actions: MarkedAction[];
}

/** A step for each action whose mark no open or finished action of the project has. */
export function planMissingActions(view: VaultView, { context, project: title, actions }: ActionBatch) {
  const { lists, projects } = view;
  const project = projects.find(title, PROJECT_FOLDERS) ?? projects.findByFilename(toFilename(title));
  if (!project) throw new TarmacError('not_found', `Project '${title}' not found`);
  const { filename } = requireTaggableProject(view, project.filename);
  const list = requireList(view, context);

  const tasks = lists.readOrFail([...lists.listFiles(), lists.inbox, lists.completed]).flatMap(({ tasks }) => tasks);
  const knownWords = new Set(tasks.filter(isTagged(view, filename)).flatMap(({ line }) => nfc(line).split(/\s+/)));
  const steps = uniqueBy(actions, ({ mark }) => nfc(mark))
    .filter(({ mark }) => !knownWords.has(nfc(mark)))
    .map(({ text, mark }): Step => {
      const escaped = escapeActionText(toActionText(text), view.isProject);
      return { do: 'add', text: `${escaped} ${mark}`, context, project: filename };
    });
  return { steps, description: `Add ${pluralize(steps.length, 'action')} to ${list.filePath}` };
}
