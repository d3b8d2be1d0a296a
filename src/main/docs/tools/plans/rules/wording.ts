// Whether a plan's text leaves anything undecided.
import { type PlanRule, quote } from './rule.ts';

const wholeWords = (words: string, flags = '') =>
  new RegExp(`(?<![\\p{L}\\p{N}_])(?:${words.replaceAll(' ', '\\s+')})(?![\\p{L}\\p{N}_])`, `u${flags}`);

const PLACEHOLDERS = [
  wholeWords('TBD|TODO'),
  wholeWords('coming soon|fill this in|to be determined', 'i'),
  /\[placeholder\]/i,
];
const HEDGES = wholeWords('might|could|maybe|possibly|perhaps|unclear|needs clarification', 'i');

const checkWording =
  (label: string, hasIssue: (prose: string, section: string) => boolean): PlanRule['find'] =>
  ({ strings }) =>
    strings
      .filter(({ prose, section }) => hasIssue(prose, section))
      .map(({ section, text }) => [section, `${label}: ${quote(text)}`]);

export const WORDING_RULES: Record<string, PlanRule> = {
  no_placeholder_text: {
    severity: 'major',
    suggestion: 'Put the decision in place of each TODO, TBD or other placeholder.',
    find: checkWording('Placeholder', (prose) => PLACEHOLDERS.some((pattern) => pattern.test(prose))),
  },
  no_ambiguous_phrases: {
    severity: 'major',
    suggestion:
      'Say what will be done, without might, could, maybe, possibly, perhaps or unclear. Doubts go in section 2.',
    find: checkWording('Undecided', (prose, section) => section !== '2_risk_assessment' && HEDGES.test(prose)),
  },
  no_questions: {
    severity: 'major',
    suggestion: 'Ask the user any open question, and write down the answer.',
    find: checkWording('Open question', (prose) => prose.trimEnd().endsWith('?')),
  },
};
