// The headings that give the actions of a context list another state.

import type { SpecialState } from '../../../shared/vault/lists.ts';
import { SPECIAL_STATES } from '../../../shared/vault/lists.ts';
import { foldCase } from '../../../shared/vault/text.ts';
import { readSectionHeading } from './markdown.ts';

export const SECTION_HEADINGS: Record<SpecialState, string> = {
  waiting: '## Waiting',
  deferred: '## Deferred',
  incubating: '## Incubating',
};

/** The state of the actions below this line, if it is a heading. */
export function readHeadingState(line: string): SpecialState | 'next' | undefined {
  const heading = readSectionHeading(line);
  if (!heading) return undefined;
  const name = foldCase(heading.title);
  return (heading.level === 2 && SPECIAL_STATES.find((state) => state === name)) || 'next';
}
