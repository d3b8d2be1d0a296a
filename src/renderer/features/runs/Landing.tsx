// The dialogs that merge, discard or push a run's worktree.

import { useState } from 'react';
import { describeIgnored, type IgnoredFiles, type WorktreeSummary } from '../../../shared/operations/landing.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { Checkbox, Field } from '../../ui/controls/Field.tsx';
import { LoadingOrError, Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { useLastDefined } from '../../ui/hooks/use-last-defined.ts';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { showToast } from '../../ui/state/toast.ts';
import { listUnmerged } from '../run-status/progress.ts';

interface LandingProps {
  run: RunView;
  onClose(): void;
}

function useLanding({ runId }: RunView, problemKey?: 'mergeProblem' | 'pullRequestProblem') {
  const answer = useOperation('preview_landing', { run_id: runId });
  // A preview from an earlier visit may be wrong, and these dialogs delete a worktree.
  const preview = useLastDefined(answer.isStale ? undefined : answer.data);
  const problem = preview?.problem ?? (problemKey && preview?.[problemKey]);
  const notice = preview ? (
    problem && <Problem message={problem} advice="Nothing has been changed." />
  ) : (
    <LoadingOrError {...answer} />
  );
  return { preview, notice, ready: Boolean(preview) && !problem, run_id: runId };
}

const describeUnmerged = ({ unmerged }: WorktreeSummary) =>
  unmerged ? listUnmerged(unmerged).join(' and ') || 'nothing new' : 'its work';

const BranchContents = ({ preview }: { preview: WorktreeSummary }) => (
  <>
    <code>{preview.branch}</code> holds {describeUnmerged(preview)}.
  </>
);

const Ignored = ({ files, fate }: { files?: IgnoredFiles; fate: string }) =>
  files &&
  files.count > 0 && (
    <Notice>
      The worktree also has {describeIgnored(files)}, which {fate}.
    </Notice>
  );

const toastResult = (done: string, warning?: string) => showToast({ text: warning ? `${done}. ${warning}` : done });

export function MergeDialog({ run, onClose }: LandingProps) {
  const { preview, notice, ready, run_id } = useLanding(run, 'mergeProblem');
  const [message, setMessage] = useState('');
  const isEmpty = preview?.unmerged && listUnmerged(preview.unmerged).length === 0;
  async function merge(): Promise<void> {
    const { base, commits, warning } = await mutate('merge_run', { run_id, message: message.trim() || undefined });
    toastResult(commits > 0 ? `Merged into ${base}` : 'There was nothing left to merge', warning);
  }
  return (
    <Dialog
      title={`Merge into ${run.base ?? 'your folder'}`}
      submitLabel="Merge"
      ready={ready}
      onSubmit={merge}
      onClose={onClose}
    >
      {preview && (
        <p>
          <BranchContents preview={preview} />{' '}
          {isEmpty ? (
            'Merging only tidies up.'
          ) : (
            <>
              It is merged in <code>{preview.checkout}</code>, and its worktree is removed.
            </>
          )}
        </p>
      )}
      <Ignored
        files={preview?.ignored}
        fate={isEmpty ? 'a merge cannot take' : 'a merge cannot take, and deletes. Copy out what you want first'}
      />
      {Boolean(preview?.unmerged?.files) && (
        <Field label="Commit message" hint="For the files that are not yet committed.">
          {(control) => (
            <input
              {...control}
              placeholder={preview?.title}
              value={message}
              onChange={({ target }) => setMessage(target.value)}
            />
          )}
        </Field>
      )}
      {notice}
    </Dialog>
  );
}

export function DiscardDialog({ run, onClose }: LandingProps) {
  const { preview, notice, ready, run_id } = useLanding(run);
  async function discard(): Promise<void> {
    toastResult('The work is discarded', (await mutate('discard_run', { run_id })).warning);
  }
  return (
    <Dialog
      destructive
      title="Discard this work?"
      submitLabel="Discard"
      ready={ready}
      onSubmit={discard}
      onClose={onClose}
    >
      {preview && (
        <p>
          <BranchContents preview={preview} />{' '}
          {preview.branchKept
            ? 'Its worktree is deleted, and the branch stays.'
            : 'The branch and its worktree are deleted.'}{' '}
          This cannot be undone.
        </p>
      )}
      <Ignored files={preview?.ignored} fate="will be deleted too" />
      {notice}
    </Dialog>
  );
}

export function PullRequestDialog({ run, onClose }: LandingProps) {
  const { preview, notice, ready, run_id } = useLanding(run, 'pullRequestProblem');
  const [title, setTitle] = useState('');
  const [draft, setDraft] = useState(false);
  const [isOpen] = useState(Boolean(run.pullRequest));
  async function openPullRequest(): Promise<void> {
    const { url } = await mutate('open_pull_request', { run_id, title: title.trim() || undefined, draft });
    showToast({ text: `${isOpen ? 'Updated' : 'Opened'} ${url}` });
  }
  return (
    <Dialog
      title={isOpen ? 'Update the pull request' : 'Open a pull request'}
      submitLabel={isOpen ? 'Push' : 'Push and open'}
      ready={ready}
      onSubmit={openPullRequest}
      onClose={onClose}
    >
      {preview && (
        <p>
          <BranchContents preview={preview} /> All of it is committed and pushed to <code>origin</code>.
        </p>
      )}
      {!isOpen && (
        <>
          <Field label="Title">
            {(control) => (
              <input
                {...control}
                placeholder={preview?.title}
                value={title}
                onChange={({ target }) => setTitle(target.value)}
              />
            )}
          </Field>
          <Checkbox label="As a draft" on={draft} onChange={setDraft} />
        </>
      )}
      {notice}
    </Dialog>
  );
}
