import { useState } from 'react';
import { links } from '../../shared/links.ts';
import type { RunView } from '../../shared/run/view.ts';
import { change } from '../api/client.ts';
import { desktop } from '../api/connection.ts';
import { carryOut, useCommands } from '../commands/bindings.ts';
import { RunSheet } from '../hand-off/RunSheet.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { copyLink, openFile } from '../ui/files.ts';
import { MenuButton, type MenuItem } from '../ui/Menu.tsx';
import { toastFailure } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import { DiscardDialog, MergeDialog, PullRequestDialog } from './Landing.tsx';
import { isLive, linkOfRun } from './progress.ts';

const CancelDialog = ({ run, onClose }: { run: RunView; onClose(): void }) => (
  <Dialog
    grave
    title="Cancel this run?"
    verb="Cancel run"
    onSubmit={() => change('cancel_run', { run_id: run.runId })}
    onClose={onClose}
  >
    <p>
      It stops for good. Files that it changed stay changed{run.origin.action && ', and the action returns to its list'}
      .
    </p>
  </Dialog>
);

const FollowUp = ({ run, onClose }: { run: RunView; onClose(): void }) => (
  <RunSheet continues={run} onClose={onClose} />
);

const DIALOGS = {
  cancel: CancelDialog,
  merge: MergeDialog,
  discard: DiscardDialog,
  propose: PullRequestDialog,
  followUp: FollowUp,
};

/** The one button that fits the run, with the rest beside it and in a menu. */
export function RunTools({ run }: { run: RunView }) {
  const { runId, status, approvals, parentRunId } = run;
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const { attempt, busy } = useAttempt();
  const open = (name: typeof dialog) => () => setDialog(name);
  const stuck = status === 'failed' || status === 'interrupted';
  const cancellable = isLive(run) || stuck;
  const landable = Boolean(run.branch) && !run.landed && !isLive(run);
  const copy = () => copyLink(location.hash);
  useCommands({ cancelRun: cancellable && open('cancel'), copyLink: copy });

  function fitting() {
    const linkTo = (link: string, label: string) => (
      <a className="button primary" href={link}>
        {label}
      </a>
    );
    if (parentRunId && (approvals[0] || stuck)) return linkTo(links.run(parentRunId), 'Open parent run');
    if (approvals[0]) return linkTo(linkOfRun(run), 'Review');
    if (isLive(run)) return <Button onClick={open('cancel')}>Cancel run</Button>;
    if (stuck) {
      const resume = () => change('resume_run', { run_id: runId }).catch(toastFailure);
      return (
        <Button look="primary" aria-busy={busy} onClick={() => attempt(resume)}>
          {status === 'failed' ? 'Retry failed steps' : 'Resume'}
        </Button>
      );
    }
    if (landable && status === 'completed') {
      return (
        <Button look="primary" onClick={open('merge')}>
          Merge
        </Button>
      );
    }
    return linkTo(run.report ? links.brief(run.report) : links.run(runId, 'report'), 'Open report');
  }

  const items: (MenuItem | false)[] = [
    { title: 'Copy link', run: copy },
    landable && status !== 'completed' && { title: 'Merge…', run: open('merge') },
    landable && { title: run.pullRequest ? 'Update the pull request…' : 'Open pull request…', run: open('propose') },
    landable && { title: 'Discard the work…', run: open('discard'), apart: true },
    cancellable && { title: 'Cancel the run…', command: 'cancelRun', run: open('cancel'), apart: !landable },
  ];
  const Shown = dialog && DIALOGS[dialog];
  return (
    <>
      <MenuButton items={() => items.filter((item) => item !== false)} />
      <Button look="quiet" onClick={() => carryOut(() => openFile((run.landed && run.checkout) || run.cwd))}>
        {desktop ? 'Open folder' : 'Copy folder path'}
      </Button>
      {landable && status !== 'interrupted' && <Button onClick={open('followUp')}>Follow up</Button>}
      {fitting()}
      {Shown && <Shown run={run} onClose={open(undefined)} />}
    </>
  );
}
