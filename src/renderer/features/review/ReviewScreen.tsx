import { Check, FolderCheck, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { TarmacError } from '../../../shared/errors.ts';
import { links } from '../../../shared/links.ts';
import type { ProjectFolder } from '../../../shared/vault/project.ts';
import { mutate } from '../../data/sync.ts';
import type { ProjectItem } from '../../data/vault/items.ts';
import { findProject } from '../../data/vault/lookups.ts';
import { getVault, useVault } from '../../data/vault/use-vault.ts';
import { runHandler, useCommands } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Empty } from '../../ui/feedback/Notice.tsx';
import { Screen } from '../../ui/layout/Screen.tsx';
import { navigate, type RouteProps, useRedirect } from '../../ui/state/location.ts';
import { showToast, toastWithLink } from '../../ui/state/toast.ts';
import { useToday } from '../../ui/time/dates.ts';
import { moveProject } from '../project-item/commands.ts';
import { markReviewed } from '../project-item/edits.ts';
import { editVault } from '../vault/edit.ts';
import { ProjectStep } from './ProjectStep.tsx';
import {
  INITIAL_PROGRESS,
  REVIEW_STEPS,
  type ReviewStepName,
  resumeProgress,
  STEP_NAMES,
  useReviewProgress,
} from './progress.ts';
import { STEP_VIEWS } from './steps.tsx';
import './review.css';
import { isOpenProject } from '../../../shared/vault/rules.ts';

const StepNav = ({ step, finished }: { step: ReviewStepName; finished: ReviewStepName[] }) => (
  <nav className="review-steps" aria-label="Steps">
    <ol>
      {STEP_NAMES.map((name, index) => (
        <li key={name}>
          <a href={links.review(name)} aria-current={name === step && 'step'} title={REVIEW_STEPS[name]}>
            <span className={finished.includes(name) ? 'review-step-mark review-finished' : 'review-step-mark'}>
              {finished.includes(name) ? <Check size={12} strokeWidth={2} role="img" aria-label="Done" /> : index + 1}
            </span>
            <span className="review-step-name">{REVIEW_STEPS[name]}</span>
          </a>
        </li>
      ))}
    </ol>
  </nav>
);

/** A brief that was edited by hand is left as it is. */
async function finish(): Promise<void> {
  const saved = await mutate('save_brief', { kind: 'weekly' }).catch((error) => {
    if (!(error instanceof TarmacError && error.code === 'conflict')) throw error;
  });
  useReviewProgress.setState(INITIAL_PROGRESS, true);
  navigate(links.today());
  if (saved) toastWithLink('Review finished, and its brief saved', 'Read it', links.brief(saved.path));
  else showToast({ text: 'Review finished. This week’s brief has your edits, so it was left as it is.' });
}

function MoveButtons({ project, onMoved }: { project: ProjectItem; onMoved(): void }) {
  const move = (folder: ProjectFolder) => () =>
    runHandler(async () => (await moveProject(project, folder)) && onMoved());
  return (
    <>
      {project.folder === 'active' ? (
        <>
          <Button variant="quiet" command="incubateProject" onClick={move('incubator')}>
            Incubate
          </Button>
          <Button variant="quiet" command="completeProject" onClick={move('completed')}>
            Complete
          </Button>
        </>
      ) : (
        <Button
          variant="quiet"
          command="activateProject"
          onClick={() => runHandler(() => moveProject(project, 'active'))}
        >
          Activate
        </Button>
      )}
      {isOpenProject(project) && (
        <Button variant="quiet" command="descopeProject" onClick={move('descoped')}>
          Descope
        </Button>
      )}
    </>
  );
}

/** The link names the step, and the project. Without them it leads to where the review was left. */
export function ReviewScreen({ link, parts: [stepInLink, filename] }: RouteProps) {
  const vault = useVault();
  const today = useToday();
  // Once for each visit, before anything is drawn from it.
  useState(() => useReviewProgress.setState(resumeProgress(useReviewProgress.getState(), vault, today), true));
  const progress = useReviewProgress();
  const step = STEP_NAMES.find((name) => name === stepInLink) ?? progress.step;
  const queue = progress.queue.filter((queued) => findProject(vault, queued));
  const shown =
    step === 'projects'
      ? [filename, progress.project, queue[0]].find((candidate) => candidate && queue.includes(candidate))
      : undefined;
  const project = findProject(vault, shown ?? null);
  const currentLink = links.review(step, shown);
  useRedirect(link === currentLink ? undefined : currentLink);
  useEffect(() => {
    if (link === currentLink) useReviewProgress.setState({ step, ...(shown && { project: shown }) });
  }, [link, currentLink, step, shown]);

  const stops = STEP_NAMES.flatMap((name) =>
    name === 'projects' && queue.length > 0 ? queue.map((queued) => links.review(name, queued)) : links.review(name),
  );
  const [previous, next] = [stops[stops.indexOf(currentLink) - 1], stops[stops.indexOf(currentLink) + 1]];
  useCommands({ previousItem: previous ? () => navigate(previous) : undefined });

  function advance(): void {
    if (!shown || shown === queue.at(-1)) useReviewProgress.setState({ finished: [...progress.finished, step] });
    if (next) navigate(next);
  }

  function markStepReviewed(): Promise<unknown> | undefined {
    const names = step === 'projects' ? undefined : STEP_VIEWS[step].lists?.(getVault().contexts);
    const marking =
      project && isOpenProject(project)
        ? markReviewed(project)
        : names && editVault(`Reviewed ${REVIEW_STEPS[step]}`, [{ do: 'review_lists', names }]);
    advance();
    return marking;
  }

  function startOver(): void {
    useReviewProgress.setState(resumeProgress(INITIAL_PROGRESS, vault, today), true);
    navigate(links.review('inbox'));
  }

  let pane: ReactNode = <Empty icon={FolderCheck} text="No project is due for review." />;
  if (project)
    pane = (
      <ProjectStep
        key={currentLink}
        project={project}
        link={currentLink}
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
    pane = <Pane link={currentLink} above={above} />;
  }
  const tools = (
    <Button variant="quiet" onClick={startOver}>
      <RotateCcw />
      Start over
    </Button>
  );

  return (
    <Screen title="Weekly review" tools={tools}>
      <div className="review">
        <StepNav step={step} finished={progress.finished} />
        <div className="review-pane">{pane}</div>
        <footer>
          {project && <MoveButtons project={project} onMoved={advance} />}
          <span className="row-end">
            {next && (
              <Button command="nextItem" onClick={() => navigate(next)}>
                Skip
              </Button>
            )}
            <Button
              variant="primary"
              command="markReviewed"
              onClick={() => runHandler(next ? markStepReviewed : finish)}
            >
              {next ? 'Mark reviewed' : 'Finish review'}
            </Button>
          </span>
        </footer>
      </div>
    </Screen>
  );
}
