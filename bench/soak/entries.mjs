// Reading the outcome, without Tarmac's help.
import fs from 'node:fs';
import { taskIn } from './words.cjs';

export function byKey(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** Every action with its notes, and every link to a report, in the vault or in the editor's archive. */
export function readEntries({ lists, waiting, completed, projects, archive }) {
  const entries = [...lists, waiting, completed, ...projects, archive.lines]
    .flatMap((file) => fs.readFileSync(file, 'utf8').split(/^(?=- )/m))
    .filter((entry) => entry.startsWith('- '));
  const isAction = (entry) => /^- \[.\]/.test(entry);
  return {
    actions: byKey(entries.filter(isAction), taskIn),
    links: entries.filter((entry) => !isAction(entry)),
  };
}

export const runOfReport = (file) => /^run: (\w+)/m.exec(fs.readFileSync(file, 'utf8'))?.[1];

/** Whether a run has ended for good, and Tarmac has nothing more to write for it. */
export const isFinished = ({ status, unsettled }) => !unsettled && (status === 'completed' || status === 'cancelled');
