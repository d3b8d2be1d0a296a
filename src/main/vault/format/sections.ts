// The headings that give the actions of a context list another state.
import { sectionHeading } from './markdown.ts';
import { fold } from './text.ts';

export const SECTION_HEADINGS = { waiting: '## Waiting', deferred: '## Deferred', incubating: '## Incubating' };

export type Section = keyof typeof SECTION_HEADINGS;

export const isSection = (name: string): name is Section => Object.hasOwn(SECTION_HEADINGS, name);

/** The state of the actions below this line, if it is a heading. */
export function stateBelow(line: string): Section | 'next' | undefined {
  const heading = sectionHeading(line);
  if (!heading) return undefined;
  const name = fold(heading.title);
  return heading.level === 2 && isSection(name) ? name : 'next';
}
