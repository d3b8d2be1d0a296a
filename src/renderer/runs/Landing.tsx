// What can become of a run's worktree.

import { useState } from 'react';
import { describeIgnored, type IgnoredFiles, type WorktreeSummary } from '../../shared/operations/landing.ts';
import type { RunView } from '../../shared/run/view.ts';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Checkbox, Field } from '../ui/Field.tsx';
import { Notice, Problem, Unanswered } from '../ui/Notice.tsx';
import { showToast } from '../ui/toast.ts';
import { useLast } from '../ui/use-last.ts';
import { unmergedParts } from './progress.ts';

interface LandingProps {
  run: RunView;
  onClose(): void;
}

function useLanding({ runId }: RunView, obstacle?: 'mergeProblem' | 'pullRequestProblem') {
  const answer = useQuery('preview_landing', { run_id: runId }, { on: [] });
  // What an earlier look found is no ground for deleting a worktree.
  const preview = useLast(answer.stale ? undefined : answer.data);
  const problem = preview?.problem ?? (obstacle && preview?.[obstacle]);
  const notice = preview ? (
    problem && <Problem message={problem} advice="Nothing has been changed." />
  ) : (
    <Unanswered {...answer} />
  );
  return { preview, notice, ready: Boolean(preview) && !problem, run_id: runId };
}

const held = ({ unmerged }: WorktreeSummary) =>
  unmerged ? unmergedParts(unmerged).join(' and ') || 'nothing new' : 'its work';

const Holds = ({ preview }: { preview: WorktreeSummary }) => (
  <>
    <code>{preview.branch}</code> holds {held(preview)}.
  </>
);

const Ignored = ({ files, fate }: { files?: IgnoredFiles; fate: string }) =>
  files &&
  files.count > 0 && (
    <Notice>
      The worktree also has {describeIgnored(files)}, which {fate}.
    </Notice>
  );

const tell = (done: string, warning?: string) => showToast({ text: warning ? `${done}. ${warning}` : done });

export function MergeDialog({ run, onClose }: LandingProps) {
  const { preview, notice, ready, run_id } = useLanding(run, 'mergeProblem');
  const [message, setMessage] = useState('');
  const isEmpty = preview?.unmerged && unmergedParts(preview.unmerged).length === 0;
  async function merge(): Promise<void> {
    const { base, commits, warning } = await change('merge_run', { run_id, message: message.trim() || undefined });
    tell(commits > 0 ? `Merged into ${base}` : 'There was nothing left to merge', warning);
  }
  return (
    <Dialog
      title={`Merge into ${run.base ?? 'your folder'}`}
      verb="Merge"
      ready={ready}
      onSubmit={merge}
      onClose={onClose}
    >
      {preview && (
        <p>
          <Holds preview={preview} />{' '}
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
    tell('The work is discarded', (await change('discard_run', { run_id })).warning);
  }
  return (
    <Dialog grave title="Discard this work?" verb="Discard" ready={ready} onSubmit={discard} onClose={onClose}>
      {preview && (
        <p>
          <Holds preview={preview} />{' '}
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
  async function propose(): Promise<void> {
    const { url } = await change('open_pull_request', { run_id, title: title.trim() || undefined, draft });
    showToast({ text: `${isOpen ? 'Updated' : 'Opened'} ${url}` });
  }
  return (
    <Dialog
      title={isOpen ? 'Update the pull request' : 'Open a pull request'}
      verb={isOpen ? 'Push' : 'Push and open'}
      ready={ready}
      onSubmit={propose}
      onClose={onClose}
    >
      {preview && (
        <p>
          <Holds preview={preview} /> All of it is committed and pushed to <code>origin</code>.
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
