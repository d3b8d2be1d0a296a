import { useState } from 'react';
import { links } from '../../../shared/links.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { mutate } from '../../data/sync.ts';
import { desktop } from '../../data/transport/connection.ts';
import { runHandler, useCommands } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { MenuButton } from '../../ui/overlays/Menu.tsx';
import type { MenuItem } from '../../ui/state/overlays.ts';
import { toastFailure } from '../../ui/state/toast.ts';
import { copyLink, openFile } from '../files/files.ts';
import { RunSheet } from '../hand-off/RunSheet.tsx';
import { getRunLink, isLive } from '../run-status/progress.ts';
import { DiscardDialog, MergeDialog, PullRequestDialog } from './Landing.tsx';

const CancelDialog = ({ run, onClose }: { run: RunView; onClose(): void }) => (
  <Dialog
    destructive
    title="Cancel this run?"
    submitLabel="Cancel run"
    onSubmit={() => mutate('cancel_run', { run_id: run.runId })}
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

/** The primary button for the run's status, with the other commands beside it and in a menu. */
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

  function renderPrimaryButton() {
    const linkTo = (link: string, label: string) => (
      <a className="button primary" href={link}>
        {label}
      </a>
    );
    if (parentRunId && (approvals[0] || stuck)) return linkTo(links.run(parentRunId), 'Open parent run');
    if (approvals[0]) return linkTo(getRunLink(run), 'Review');
    if (isLive(run)) return <Button onClick={open('cancel')}>Cancel run</Button>;
    if (stuck) {
      const resume = () => mutate('resume_run', { run_id: runId }).catch(toastFailure);
      return (
        <Button variant="primary" aria-busy={busy} onClick={() => attempt(resume)}>
          {status === 'failed' ? 'Retry failed steps' : 'Resume'}
        </Button>
      );
    }
    if (landable && status === 'completed') {
      return (
        <Button variant="primary" onClick={open('merge')}>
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
    landable && { title: 'Discard the work…', run: open('discard'), startsGroup: true },
    cancellable && { title: 'Cancel the run…', command: 'cancelRun', run: open('cancel'), startsGroup: !landable },
  ];
  const OpenDialog = dialog && DIALOGS[dialog];
  return (
    <>
      <MenuButton items={() => items.filter((item) => item !== false)} />
      <Button variant="quiet" onClick={() => runHandler(() => openFile((run.landed && run.checkout) || run.cwd))}>
        {desktop ? 'Open folder' : 'Copy folder path'}
      </Button>
      {landable && status !== 'interrupted' && <Button onClick={open('followUp')}>Follow up</Button>}
      {renderPrimaryButton()}
      {OpenDialog && <OpenDialog run={run} onClose={open(undefined)} />}
    </>
  );
}
