import { isDay } from '../../../shared/days.ts';
import { type FrontMatter, findField, renderFrontMatter } from './front-matter.ts';
import { type Lines, type Splice, splitFileLines } from './lines.ts';
import { indentedBelow, isRemark, opensBlock, readField, type YamlField } from './yaml-field.ts';
import { writeScalar } from './yaml-scalar.ts';

/** Null removes a key. */
export type FieldChanges = Record<string, string | null>;

/** A remark keeps its indentation, behind the `#`. */
const asComment = (line: string) => (isRemark(line) ? `#${line}` : line.replace(/^[ \t]+#/, '#'));

/** Puts `lines` in a field's place. What is indented below it becomes comments, if it `wouldJoin` a value. */
function replaceField(
  block: string[],
  field: YamlField,
  lines: string[],
  wouldJoin: (below: string[]) => boolean,
): Splice {
  const { start, count } = field;
  const below = indentedBelow(block, start + count - 1);
  const comments = wouldJoin(below) ? below.map(asComment) : [];
  return { start, count: count + comments.length, lines: lines.concat(comments) };
}

/** The edits that make these changes. Every other line is left alone, unless it would come to mean something else. */
export function planFieldEdits(frontMatter: FrontMatter, lines: Lines, changes: FieldChanges): Splice[] {
  if (frontMatter.status !== 'present') {
    const setsAny = Object.values(changes).some((value) => value !== null);
    return setsAny ? [{ start: 0, count: 0, lines: splitFileLines(renderFrontMatter(changes)) }] : [];
  }
  const block = lines.slice(0, frontMatter.lineCount);
  return Object.entries(changes).flatMap(([key, value]): Splice[] => {
    if (value === null) {
      const repeats = frontMatter.fields.filter((field) => field.key.toLowerCase() === key);
      // To a block of text above it, even a comment is one more line.
      const firstText = block.findIndex(opensBlock);
      const isBelowText = ({ start }: YamlField) => firstText >= 0 && firstText < start;
      return repeats.map((field) =>
        replaceField(block, field, [], (below) => isBelowText(field) || below.some(isRemark)),
      );
    }
    const field = findField(frontMatter, key);
    // `Completed: 40%` is a person's own key, and no spelling of the date.
    const isUsersOwnKey = field?.key !== key && Boolean(field?.value) && isDay(value) && !isDay(field?.value ?? '');
    if (!field || isUsersOwnKey)
      return [{ start: frontMatter.lineCount - 1, count: 0, lines: [`${key}: ${writeScalar(value)}`] }];
    if (field.value === value) return [];
    const line = `${field.label} ${writeScalar(value)}${field.comment}`;
    // A long value would read as wrapped, and below a quoted one a remark is no longer YAML.
    const wouldJoin = (below: string[]) =>
      below.some(isRemark) && (writeScalar(value) !== value || readField([line, ...below], 0)?.count !== 1);
    return [replaceField(block, field, [line], wouldJoin)];
  });
}
