// Whether a plan says enough to be carried out and checked.
import { sum } from '../../../../../shared/collections.ts';
import { asArray, asObject, asText, collectNested, type NestedValue } from '../../../data/untyped.ts';
import { PHASES_SECTION } from '../format/tasks.ts';
import { checkSection, listMissing, MAX_ISSUES, type PlanFinding, type PlanRule, quote } from './rule.ts';

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const WORD_SEGMENTER = new Intl.Segmenter('en', { granularity: 'word' });

/** Stops counting at about ten, since no rule asks for more. */
function countWords(text: string): number {
  const countInChunk = (chunk: string) =>
    UNSPACED_SCRIPT.test(chunk)
      ? [...WORD_SEGMENTER.segment(chunk.slice(0, 200))].filter(({ isWordLike }) => isWordLike).length
      : 1;
  return sum(text.split(/\s+/, 10).filter(Boolean).map(countInChunk));
}

const findShortDescriptions =
  (minWords: number, maxWords: number): PlanRule['find'] =>
  ({ tasks }) =>
    tasks.flatMap(({ id, description, section }): PlanFinding[] => {
      const count = countWords(description);
      const issue = count === 0 ? 'has no description' : `is described only as ${quote(description)}`;
      return count >= minWords && count <= maxWords ? [[section, `Task ${id} ${issue}`]] : [];
    });

function countEdgeCases(section: unknown): number {
  const isEdgeKey = ({ key }: NestedValue) => typeof key === 'string' && /edge/i.test(key);
  const groups = collectNested(
    section,
    (entry) => (isEdgeKey(entry) ? entry.value : undefined),
    (entry) => !isEdgeKey(entry),
  );
  return sum(
    groups.flatMap((group) =>
      collectNested(
        group,
        ({ value }) => asArray(value).length,
        ({ value }) => !Array.isArray(value),
      ),
    ),
  );
}

function listFilesToModify(section: unknown): string[] {
  const lists = collectNested(section, ({ key, value }) => (key === 'files_to_modify' ? asArray(value) : undefined));
  const firstWord = (item: unknown) => /^[`"']?(\S+?)[`"']?[:,;]?(?:\s|$)/.exec(asText(item)?.trim() ?? '')?.[1];
  return lists.flat().flatMap((item) => asText(asObject(item).path) ?? firstWord(item) ?? []);
}

export const DETAIL_RULES: Record<string, PlanRule> = {
  success_criteria_measurable: {
    severity: 'major',
    suggestion: 'Give three success criteria or more a number that can be checked.',
    find: checkSection('8_success_criteria', (section) => {
      const { length } = collectNested(section, ({ value }) =>
        typeof value !== 'object' && /\d/.test(`${value}`) ? value : undefined,
      );
      return length < 3 ? [`Success criteria with a number: ${length} of the 3 needed`] : [];
    }),
  },
  edge_cases_comprehensive: {
    severity: 'major',
    suggestion: 'List five edge cases or more under edge_cases in section 7.',
    find: checkSection('7_testing_strategy', (section) => {
      const count = countEdgeCases(section);
      return count < 5 ? [`Edge cases: ${count} of the 5 needed`] : [];
    }),
  },
  tasks_described: {
    severity: 'major',
    suggestion: 'Give each task a description that says what to do.',
    find: findShortDescriptions(0, 2),
  },
  tasks_detailed: {
    severity: 'minor',
    suggestion: 'Describe each task in ten words or more: the file, the change and the outcome.',
    find: findShortDescriptions(3, 9),
  },
  phases_rated: {
    severity: 'minor',
    suggestion: 'Give each phase a complexity (low, medium, high or very_high) and an effort_level from 1 to 5.',
    find: ({ phases }) =>
      phases.flatMap(({ name, fields }): PlanFinding[] => {
        const missing = listMissing({
          'a valid complexity': /^(low|medium|high|very_high)$/i.test(asText(fields.complexity) ?? ''),
          'a valid effort_level': [1, 2, 3, 4, 5].some((level) => level === fields.effort_level),
        });
        return missing ? [[PHASES_SECTION, `Phase ${name} lacks ${missing}`]] : [];
      }),
  },
  files_exist: {
    severity: 'minor',
    suggestion: 'List only files that exist under files_to_modify, and new ones under files_to_create.',
    find: checkSection('3_current_state_analysis', (section, { hasFile }) => {
      const issues: string[] = [];
      // Stop at the limit, since each check reads the disk.
      for (const file of listFilesToModify(section))
        if (issues.length < MAX_ISSUES.minor && !hasFile(file)) issues.push(`${quote(file)} is not in the project`);
      return issues;
    }),
  },
};
