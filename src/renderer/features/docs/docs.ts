import { localDay } from '../../../shared/days.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import { formatDayInSentence } from '../../ui/time/dates.ts';

type Found = NonNullable<OutputOf<'get_project_docs'>['found']>;

export type ProjectDocs<Part extends keyof Found> = NonNullable<Found[Part]['value']>;

export const formatSavedDay = (savedAt: string, today: string): string =>
  formatDayInSentence(localDay(new Date(savedAt)), today);
