import { Check, FolderCheck, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { TarmacError } from '../../shared/errors.ts';
import { links } from '../../shared/links.ts';
import type { ProjectFolder } from '../../shared/vault/project.ts';
import { change } from '../api/client.ts';
import { carryOut, useCommands } from '../commands/bindings.ts';
import { markReviewed, moveProject } from '../projects/edits.ts';
import { Button } from '../ui/Button.tsx';
import { useToday } from '../ui/dates.ts';
import { go, type RouteProps, useRedirect } from '../ui/location.ts';
import { Empty } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { showToast, toastWithLink } from '../ui/toast.ts';
import { edit } from '../vault/edit.ts';
import type { ProjectItem } from '../vault/items.ts';
import { isOpen, projectNamed } from '../vault/lookups.ts';
import { useVault, vaultNow } from '../vault/mirror.ts';
import { ProjectStep } from './ProjectStep.tsx';
import { NOT_BEGUN, STEP_NAMES, STEPS, type StepName, takenUp, useProgress } from './progress.ts';
import { STEP_VIEWS } from './steps.tsx';
import './review.css';

const Rail = ({ step, finished }: { step: StepName; finished: StepName[] }) => (
  <nav className="rail" aria-label="Steps">
    <ol>
      {STEP_NAMES.map((name, index) => (
        <li key={name}>
          <a href={links.review(name)} aria-current={name === step && 'step'} title={STEPS[name]}>
            <span className={finished.includes(name) ? 'rail-mark finished' : 'rail-mark'}>
              {finished.includes(name) ? <Check size={12} strokeWidth={2} role="img" aria-label="Done" /> : index + 1}
            </span>
            <span className="rail-name">{STEPS[name]}</span>
          </a>
        </li>
      ))}
    </ol>
  </nav>
);

/** A brief that was edited by hand is left as it is. */
async function finish(): Promise<void> {
  const saved = await change('save_brief', { kind: 'weekly' }).catch((error) => {
    if (!(error instanceof TarmacError && error.code === 'conflict')) throw error;
  });
  useProgress.setState(NOT_BEGUN, true);
  go(links.today());
  if (saved) toastWithLink('Review finished, and its brief saved', 'Read it', links.brief(saved.path));
  else showToast({ text: 'Review finished. This week’s brief has your edits, so it was left as it is.' });
}

function Moves({ project, onMoved }: { project: ProjectItem; onMoved(): void }) {
  const move = (folder: ProjectFolder) => () => carryOut(async () => (await moveProject(project, folder)) && onMoved());
  return (
    <>
      {project.folder === 'active' ? (
        <>
          <Button look="quiet" command="incubateProject" onClick={move('incubator')}>
            Incubate
          </Button>
          <Button look="quiet" command="completeProject" onClick={move('completed')}>
            Complete
          </Button>
        </>
      ) : (
        <Button look="quiet" command="activateProject" onClick={() => carryOut(() => moveProject(project, 'active'))}>
          Activate
        </Button>
      )}
      {isOpen(project) && (
        <Button look="quiet" command="descopeProject" onClick={move('descoped')}>
          Descope
        </Button>
      )}
    </>
  );
}

/** The link names the step, and the project. Without them it leads to where the review was left. */
export function ReviewScreen({ link, parts: [named, filename] }: RouteProps) {
  const vault = useVault();
  const today = useToday();
  // Once for each visit, before anything is drawn from it.
  useState(() => useProgress.setState(takenUp(useProgress.getState(), vault, today), true));
  const progress = useProgress();
  const step = STEP_NAMES.find((name) => name === named) ?? progress.step;
  const queue = progress.queue.filter((one) => projectNamed(vault, one));
  const shown =
    step === 'projects' ? [filename, progress.project, queue[0]].find((one) => one && queue.includes(one)) : undefined;
  const project = projectNamed(vault, shown ?? null);
  const here = links.review(step, shown);
  useRedirect(link === here ? undefined : here);
  useEffect(() => {
    if (link === here) useProgress.setState({ step, ...(shown && { project: shown }) });
  }, [link, here, step, shown]);

  const stops = STEP_NAMES.flatMap((name) =>
    name === 'projects' && queue.length > 0 ? queue.map((one) => links.review(name, one)) : links.review(name),
  );
  const [previous, next] = [stops[stops.indexOf(here) - 1], stops[stops.indexOf(here) + 1]];
  useCommands({ previousItem: previous ? () => go(previous) : undefined });

  function advance(): void {
    if (!shown || shown === queue.at(-1)) useProgress.setState({ finished: [...progress.finished, step] });
    if (next) go(next);
  }

  function mark(): Promise<unknown> | undefined {
    const names = step === 'projects' ? undefined : STEP_VIEWS[step].lists?.(vaultNow().contexts);
    const marking =
      project && isOpen(project)
        ? markReviewed(project)
        : names && edit(`Reviewed ${STEPS[step]}`, [{ do: 'review_lists', names }]);
    advance();
    return marking;
  }

  function startOver(): void {
    useProgress.setState(takenUp(NOT_BEGUN, vault, today), true);
    go(links.review('inbox'));
  }

  let pane: ReactNode = <Empty icon={FolderCheck} text="No project is due for review." />;
  if (project)
    pane = (
      <ProjectStep
        key={here}
        project={project}
        link={here}
        position={`${queue.indexOf(project.filename) + 1} of ${queue.length}`}
      />
    );
  if (step !== 'projects') {
    const { pane: Pane, title, question } = STEP_VIEWS[step];
    const above = (
      <div className="page-head">
        <h2 className="page-title">{title}</h2>
        <p className="tone-muted">{question}</p>
      </div>
    );
    pane = <Pane link={here} above={above} />;
  }
  const tools = (
    <Button look="quiet" onClick={startOver}>
      <RotateCcw />
      Start over
    </Button>
  );

  return (
    <Screen title="Weekly review" tools={tools}>
      <div className="review">
        <Rail step={step} finished={progress.finished} />
        <div className="review-pane">{pane}</div>
        <footer>
          {project && <Moves project={project} onMoved={advance} />}
          <span className="row-end">
            {next && (
              <Button command="nextItem" onClick={() => go(next)}>
                Skip
              </Button>
            )}
            <Button look="primary" command="markReviewed" onClick={() => carryOut(next ? mark : finish)}>
              {next ? 'Mark reviewed' : 'Finish review'}
            </Button>
          </span>
        </footer>
      </div>
    </Screen>
  );
}
