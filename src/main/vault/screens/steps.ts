// Several changes planned in one edit, so that they land together and undo together.
import { groupBy } from '../../../shared/collections.ts';
import { TarmacError } from '../../../shared/errors.ts';
import type { Step } from '../../../shared/operations/vault/screens.ts';
import { addTo, captureText } from '../actions/add.ts';
import { reopen, reworded } from '../actions/change.ts';
import { type Finished, fileAsDone } from '../actions/finish.ts';
import { takeDone, takeOpen } from '../actions/lookup.ts';
import { cut, endOf, isIn, lineOf, put, refuseOpenSubTasks, rewrite, textOf } from '../actions/placing.ts';
import type { ListPlace, Task } from '../catalog/list.ts';
import { areaNamed } from '../config.ts';
import { notesAsText } from '../format/notes.ts';
import * as project from '../projects/edits.ts';
import { markReviewed } from '../review.ts';
import type { Edit } from '../store.ts';

type Doing<Verb> = Extract<Step, { do: Verb }>;

class Plan {
  created?: string;
  readonly #finished: Finished[] = [];
  /** Held back, since a list takes its new lines in one piece. */
  readonly #arrivals: { place: ListPlace; lines: string[] }[] = [];
  /** The lines that a step changes, by file and index. */
  readonly #claimed = new Set<string>();

  constructor(readonly edit: Edit) {}

  add(step: Step): unknown {
    const { edit } = this;
    switch (step.do) {
      case 'capture':
        return captureText(edit, step.text);
      case 'add':
        return addTo(edit, step.context, step);
      case 'update':
        return this.#update(step);
      case 'complete':
        return this.#finished.push({ task: this.#claim(takeOpen(edit, step.id), true), date: edit.today });
      case 'delete':
        return this.#remove(step.id);
      case 'reopen':
        return this.#reopen(takeDone(edit, step.id));
      case 'create_project':
        return this.#createProject(step);
      case 'update_project':
        return updateProject(edit, step);
      case 'move_project':
        this.settle();
        return moveProject(edit, step);
      case 'review_lists':
        return reviewLists(edit, step.names);
    }
  }

  settle(): void {
    fileAsDone(this.edit, this.#finished.splice(0));
    for (const group of groupBy(this.#arrivals.splice(0), ({ place }) => place.path).values()) {
      const lines = group.flatMap((arrival) => arrival.lines);
      put(this.edit, group[0].place, lines);
    }
  }

  /** An action that leaves takes its notes, and so its sub-tasks, with it. */
  #claim(task: Task, leaves: boolean): Task {
    const end = leaves ? endOf(this.edit, task) : task.index + 1;
    for (let index = task.index; index < end; index++) {
      const line = `${index} ${task.list.place.path}`;
      if (this.#claimed.has(line)) {
        const text = textOf(this.edit, task);
        throw new TarmacError(
          'conflict',
          `'${text}' was chosen twice, or with its parent or sub-task. Choose one of them.`,
        );
      }
      this.#claimed.add(line);
    }
    return task;
  }

  #update(step: Doing<'update'>): void {
    const { edit } = this;
    const task = takeOpen(edit, step.id);
    const { wording, place } = reworded(edit, task, step);
    wording.set('date', step.date);
    if (place && !isIn(task, place)) {
      this.#arrivals.push({ place, lines: [lineOf(task.box, wording), ...cut(edit, this.#claim(task, true))] });
      return;
    }
    rewrite(edit, this.#claim(task, false), wording);
  }

  #reopen(task: Task): void {
    reopen(this.edit, this.#claim(task, task.state === 'completed'));
  }

  /** Gives its notes. */
  #remove(id: string): string[] {
    const task = takeOpen(this.edit, id);
    refuseOpenSubTasks(this.edit, task);
    return cut(this.edit, this.#claim(task, true));
  }

  #createProject(step: Doing<'create_project'>): void {
    const { path, filename } = project.create(this.edit, step);
    this.created = filename;
    const notes = step.from ? this.#remove(step.from) : [];
    if (notes.length === 0) return;
    const draft = this.edit.drafts.open(path);
    draft.splice({ start: draft.lines.length, count: 0, lines: ['', ...notesAsText(notes).split('\n')] });
  }
}

function updateProject(edit: Edit, { filename, area: wanted, type, due, last_reviewed }: Doing<'update_project'>) {
  const area = wanted === undefined ? undefined : areaNamed(edit.config, wanted);
  const given = Object.entries({ area: area?.name, type, due, last_reviewed }).filter(
    ([, value]) => value !== undefined,
  );
  project.update(edit, { filename }, Object.fromEntries(given) as Record<string, string | null>, area?.kebab);
}

function moveProject(edit: Edit, { filename, folder }: Doing<'move_project'>) {
  const active = edit.projects.withFilename(filename, ['incubator']) ? project.activate : project.reopen;
  const moves = { active, incubator: project.incubate, completed: project.complete, descoped: project.descope };
  moves[folder](edit, { filename });
}

function reviewLists(edit: Edit, names: string[]): void {
  const [skipped] = markReviewed(edit, { target_type: 'actions', filter_names: names }).skipped;
  if (skipped) throw new TarmacError('io_error', `Cannot mark ${skipped.file} as reviewed: ${skipped.reason}`);
}

export function planSteps(edit: Edit, steps: Step[], description: string): { created?: string } {
  const plan = new Plan(edit);
  for (const step of steps) plan.add(step);
  plan.settle();
  edit.description = description;
  return { created: plan.created };
}
