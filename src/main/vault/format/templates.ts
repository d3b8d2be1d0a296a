import { capitalize } from '../../../shared/format-text.ts';
import type { ProjectType } from '../../../shared/vault/project.ts';
import { renderFrontMatter } from './front-matter.ts';

type TemplateSection = [heading: string, prompt: string];

const PURPOSE: TemplateSection = ['1. PURPOSE - Why This Matters', 'Why is this worth doing?'];
const vision = (number: number): TemplateSection => [
  `${number}. VISION/OUTCOME - What Success Looks Like`,
  'What will be true when this has worked?',
];

const SECTIONS: Record<ProjectType, TemplateSection[]> = {
  standard: [PURPOSE, vision(2), ['Ideas Parking Lot', 'Loose thoughts that are not actions yet.']],
  habit: [
    PURPOSE,
    vision(2),
    ['3. APPROACH', 'How often, and how will you keep track?'],
    ['Next Actions', "These live in the action lists, tagged with this project's filename."],
  ],
  coordination: [
    PURPOSE,
    ['2. PRINCIPLES - Standards & Values', 'Which ground rules hold for every part of this?'],
    vision(3),
    ['Supporting Resources', 'Related projects and documents.'],
    ['Ideas to Consider', 'Options that are still open.'],
  ],
};

interface NewProject {
  area: string;
  title: string;
  type: ProjectType;
  isActive: boolean;
  due?: string;
}

export function projectTemplate({ area, title, type, isActive, due }: NewProject, today: string): string {
  const started = isActive ? today : null;
  const head = renderFrontMatter({ area, title, type, created: today, started, last_reviewed: today, due });
  const status = type === 'habit' ? `\n**Status:** ${isActive ? 'Active' : 'Incubating'}\n` : '';
  const sections = SECTIONS[type].map(([heading, prompt]) => `\n## ${heading}\n\n*${prompt}*\n`);
  return `${head}# ${title}\n${status}${sections.join('')}`;
}

/** An empty list for the file `name`: `@waiting.md` is titled "Waiting". */
export function listTemplate(name: string, today: string): string {
  const word = name.replace(/^@|\.md$/g, '');
  return renderFrontMatter({ title: capitalize(word), last_reviewed: today });
}
