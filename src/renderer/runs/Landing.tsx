// What can become of a run's worktree.
import { useState } from 'react';
import { describeIgnored, type IgnoredFiles, type WorktreeSummary } from '../../shared/operations/landing.ts';
import type { RunView } from '../../shared/run/view.ts';
import { counted } from '../../shared/words.ts';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { Notice, Problem, Unanswered } from '../ui/Notice.tsx';
import { showToast } from '../ui/toast.ts';
import { useLast } from '../ui/use-last.ts';

interface LandingProps {
  run: RunView;
  onClose(): void;
}

function useLanding({ runId }: RunView, obstacle?: 'mergeProblem' | 'pullRequestProblem') {
  const answer = useQuery('preview_landing', { run_id: runId }, { on: [] });
  const preview = useLast(answer.data);
  const problem = preview?.problem ?? (obstacle && preview?.[obstacle]);
  const notice = preview ? (
    problem && <Problem message={problem} advice="Nothing has been changed." />
  ) : (
    <Unanswered {...answer} />
  );
  return { preview, notice, ready: Boolean(preview) && !problem, run_id: runId };
}

function held({ unmerged }: WorktreeSummary): string {
  if (!unmerged) return 'its work';
  const { commits, files } = unmerged;
  const parts = [commits > 0 && counted(commits, 'commit'), files > 0 && counted(files, 'uncommitted file')];
  return parts.filter(Boolean).join(' and ') || 'nothing new';
}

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

export function MergeDialog({ run, onClose }: LandingProps) {
  const { preview, notice, ready, run_id } = useLanding(run, 'mergeProblem');
  const [message, setMessage] = useState('');
  async function merge(): Promise<void> {
    const { base, commits, warning } = await change('merge_run', { run_id, message: message.trim() || undefined });
    showToast({ text: warning ?? (commits > 0 ? `Merged into ${base}` : 'There was nothing left to merge') });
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
          <Holds preview={preview} /> It is merged in <code>{preview.checkout}</code>, and its worktree is removed.
        </p>
      )}
      <Ignored files={preview?.ignored} fate="a merge cannot take" />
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
    showToast({ text: (await change('discard_run', { run_id })).warning ?? 'The work is discarded' });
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
  async function propose(): Promise<void> {
    const { url } = await change('open_pull_request', { run_id, title: title.trim() || undefined, draft });
    showToast({ text: `Opened ${url}` });
  }
  return (
    <Dialog title="Open a pull request" verb="Push and open" ready={ready} onSubmit={propose} onClose={onClose}>
      {preview && (
        <p>
          <Holds preview={preview} /> All of it is committed and pushed to <code>origin</code>.
        </p>
      )}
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
      <label className="choice">
        <input type="checkbox" checked={draft} onChange={({ target }) => setDraft(target.checked)} />
        As a draft
      </label>
      {notice}
    </Dialog>
  );
}
