// Unsent comments on approvals. They survive a reload, and are shared by all windows.

import { createContext } from 'react';
import { flushSync } from 'react-dom';
import type { LineComment } from '../../../shared/run/changes.ts';
import { createPersistedStore } from '../../ui/state/persisted-store.ts';

export interface DraftComment extends LineComment {
  /** Identifies the paragraph or line that it is shown under. Each has at most one comment. */
  at: string;
  /** For a comment on several lines of a diff: the first line. */
  from?: string;
}

interface ApprovalDraft {
  note: string;
  comments: DraftComment[];
}

/** An approval that is answered elsewhere leaves its draft behind, so old drafts are dropped. */
const MAX_DRAFTS = 50;
const EMPTY_DRAFT: ApprovalDraft = { note: '', comments: [] };

const useDrafts = createPersistedStore<{ drafts: Record<string, ApprovalDraft> }>('approval-drafts', { drafts: {} });

/** The key of the draft that comments go to. Where there is none, nothing can be commented on. */
export const CommentDraftKey = createContext<string | undefined>(undefined);

export const useApprovalDraft = (key: string): ApprovalDraft => useDrafts(({ drafts }) => drafts[key] ?? EMPTY_DRAFT);

export const useComments = (key = ''): DraftComment[] =>
  useDrafts(({ drafts }) => (drafts[key] ?? EMPTY_DRAFT).comments);

export const hasText = ({ comment }: DraftComment): boolean => comment.trim() !== '';

function updateDraft(key: string, change: (draft: ApprovalDraft) => ApprovalDraft | undefined): void {
  const { [key]: old = EMPTY_DRAFT, ...others } = useDrafts.getState().drafts;
  const draft = change(old);
  const kept = Object.fromEntries(Object.entries(others).slice(-MAX_DRAFTS));
  useDrafts.setState({ drafts: draft ? { ...kept, [key]: draft } : kept });
}

const updateComments = (key: string, change: (comments: DraftComment[]) => DraftComment[]) =>
  updateDraft(key, (draft) => ({ ...draft, comments: change(draft.comments) }));

export const setNote = (key: string, note: string) => updateDraft(key, (draft) => ({ ...draft, note }));

export const deleteDraft = (key: string) => updateDraft(key, () => undefined);

export const commentFieldId = (at: string): string => `comment-${encodeURIComponent(at)}`;

/** Opens and focuses a comment, and removes any that were left blank. */
export function startComment(key: string, anchor: Omit<DraftComment, 'comment'>): void {
  flushSync(() =>
    updateComments(key, (comments) => {
      const written = comments.filter(hasText);
      const comment = written.find(({ at }) => at === anchor.at)?.comment ?? '';
      return [...written.filter(({ at }) => at !== anchor.at), { ...anchor, comment }];
    }),
  );
  document.getElementById(commentFieldId(anchor.at))?.focus();
}

export const writeComment = (key: string, at: string, comment: string) =>
  updateComments(key, (comments) => comments.map((other) => (other.at === at ? { ...other, comment } : other)));

export const removeComment = (key: string, at: string) =>
  updateComments(key, (comments) => comments.filter((other) => other.at !== at));
