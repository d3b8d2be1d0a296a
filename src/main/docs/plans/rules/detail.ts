// Whether a plan says enough to be carried out and checked.
import { sum } from '../../../../shared/collections.ts';
import { listOf, type Nested, objectOf, pickNested, textOf } from '../../loose.ts';
import { PHASES } from '../plan.ts';
import { about, type Finding, lacking, MOST_ISSUES, quote, type Rule } from './rule.ts';

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const WORDS = new Intl.Segmenter('en', { granularity: 'word' });

/** Exact as far as the rules care, which is ten. */
function wordCount(text: string): number {
  const inRun = (run: string) =>
    UNSPACED_SCRIPT.test(run) ? [...WORDS.segment(run.slice(0, 200))].filter(({ isWordLike }) => isWordLike).length : 1;
  return sum(text.split(/\s+/, 10).filter(Boolean).map(inRun));
}

const describedIn =
  (fewest: number, most: number): Rule['find'] =>
  ({ tasks }) =>
    tasks.flatMap(({ id, description, section }): Finding[] => {
      const count = wordCount(description);
      const issue = count === 0 ? 'has no description' : `is described only as ${quote(description)}`;
      return count >= fewest && count <= most ? [[section, `Task ${id} ${issue}`]] : [];
    });

function edgeCaseCount(section: unknown): number {
  const isEdgeKey = ({ key }: Nested) => typeof key === 'string' && /edge/i.test(key);
  const groups = pickNested(
    section,
    (each) => (isEdgeKey(each) ? each.value : undefined),
    (each) => !isEdgeKey(each),
  );
  return sum(
    groups.flatMap((group) =>
      pickNested(
        group,
        ({ value }) => listOf(value).length,
        ({ value }) => !Array.isArray(value),
      ),
    ),
  );
}

function filesToModify(section: unknown): string[] {
  const lists = pickNested(section, ({ key, value }) => (key === 'files_to_modify' ? listOf(value) : undefined));
  const firstWord = (item: unknown) => /^[`"']?(\S+?)[`"']?[:,;]?(?:\s|$)/.exec(textOf(item)?.trim() ?? '')?.[1];
  return lists.flat().flatMap((item) => textOf(objectOf(item).path) ?? firstWord(item) ?? []);
}

export const DETAIL_RULES: Record<string, Rule> = {
  success_criteria_measurable: {
    severity: 'major',
    suggestion: 'Give three success criteria or more a number that can be checked.',
    find: about('8_success_criteria', (section) => {
      const { length } = pickNested(section, ({ value }) =>
        typeof value !== 'object' && /\d/.test(`${value}`) ? value : undefined,
      );
      return length < 3 ? [`Success criteria with a number: ${length} of the 3 needed`] : [];
    }),
  },
  edge_cases_comprehensive: {
    severity: 'major',
    suggestion: 'List five edge cases or more under edge_cases in section 7.',
    find: about('7_testing_strategy', (section) => {
      const count = edgeCaseCount(section);
      return count < 5 ? [`Edge cases: ${count} of the 5 needed`] : [];
    }),
  },
  tasks_described: {
    severity: 'major',
    suggestion: 'Give each task a description that says what to do.',
    find: describedIn(0, 2),
  },
  tasks_detailed: {
    severity: 'minor',
    suggestion: 'Describe each task in ten words or more: the file, the change and the outcome.',
    find: describedIn(3, 9),
  },
  phases_rated: {
    severity: 'minor',
    suggestion: 'Give each phase a complexity (low, medium, high or very_high) and an effort_level from 1 to 5.',
    find: ({ phases }) =>
      phases.flatMap(({ name, fields }): Finding[] => {
        const lacks = lacking({
          'a valid complexity': /^(low|medium|high|very_high)$/i.test(textOf(fields.complexity) ?? ''),
          'a valid effort_level': [1, 2, 3, 4, 5].some((level) => level === fields.effort_level),
        });
        return lacks ? [[PHASES, `Phase ${name} lacks ${lacks}`]] : [];
      }),
  },
  files_exist: {
    severity: 'minor',
    suggestion: 'List only files that exist under files_to_modify, and new ones under files_to_create.',
    find: about('3_current_state_analysis', (section, { hasFile }) => {
      const issues: string[] = [];
      // Each look goes to the disk.
      for (const file of filesToModify(section))
        if (issues.length < MOST_ISSUES.minor && !hasFile(file)) issues.push(`${quote(file)} is not in the project`);
      return issues;
    }),
  },
};
