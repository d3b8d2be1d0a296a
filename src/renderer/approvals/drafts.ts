// What a person has written about an approval and not yet sent. It outlasts the page, and is the same in every window.
import { createContext } from 'react';
import { flushSync } from 'react-dom';
import type { LineComment } from '../../shared/run/changes.ts';
import { stored } from '../ui/stored.ts';

export interface DraftComment extends LineComment {
  /** Names the paragraph or line that it stands under. There is one comment to a place. */
  at: string;
  /** Of several lines of a diff: the first. */
  from?: string;
}

interface Draft {
  note: string;
  comments: DraftComment[];
}

/** An approval that is answered elsewhere leaves its draft behind. */
const MOST_KEPT = 50;
const BLANK: Draft = { note: '', comments: [] };

const useDrafts = stored<{ drafts: Record<string, Draft> }>('approval-drafts', { drafts: {} });

/** The key of the draft that comments go to. Where there is none, nothing can be commented on. */
export const Commenting = createContext<string | undefined>(undefined);

export const useDraft = (key: string): Draft => useDrafts(({ drafts }) => drafts[key] ?? BLANK);

export const useComments = (key = ''): DraftComment[] => useDrafts(({ drafts }) => (drafts[key] ?? BLANK).comments);

export const isWritten = ({ comment }: DraftComment): boolean => comment.trim() !== '';

function update(key: string, change: (draft: Draft) => Draft | undefined): void {
  const { [key]: old = BLANK, ...others } = useDrafts.getState().drafts;
  const draft = change(old);
  const kept = Object.fromEntries(Object.entries(others).slice(-MOST_KEPT));
  useDrafts.setState({ drafts: draft ? { ...kept, [key]: draft } : kept });
}

const updateComments = (key: string, change: (comments: DraftComment[]) => DraftComment[]) =>
  update(key, (draft) => ({ ...draft, comments: change(draft.comments) }));

export const setNote = (key: string, note: string) => update(key, (draft) => ({ ...draft, note }));

export const dropDraft = (key: string) => update(key, () => undefined);

export const fieldId = (at: string): string => `comment-${encodeURIComponent(at)}`;

/** Opens the comment at a place. Those that were opened and left blank go. */
export function startComment(key: string, place: Omit<DraftComment, 'comment'>): void {
  flushSync(() =>
    updateComments(key, (comments) => {
      const written = comments.filter(isWritten);
      const comment = written.find(({ at }) => at === place.at)?.comment ?? '';
      return [...written.filter(({ at }) => at !== place.at), { ...place, comment }];
    }),
  );
  document.getElementById(fieldId(place.at))?.focus();
}

export const writeComment = (key: string, at: string, comment: string) =>
  updateComments(key, (comments) => comments.map((one) => (one.at === at ? { ...one, comment } : one)));

export const removeComment = (key: string, at: string) =>
  updateComments(key, (comments) => comments.filter((one) => one.at !== at));
