// The fields of an action's line. The reader, the editor, the tools, the listings and capture all work from this table.
import { z } from 'zod';
import { isDay, readTypedDay } from '../days.ts';
import { day } from './arguments.ts';

/** One way to write a field on a line. */
export type Spelling =
  /** `due:2026-02-01`, in any letter case. */
  | { prefix: string }
  /** `📅 2026-02-01`, as Obsidian Tasks writes a date. */
  | { emoji: readonly string[] }
  /** Words that stand for a value by themselves. They count only before the sentence begins, or only after it ends. */
  | { symbols: Readonly<Record<string, readonly string[]>>; place: 'start' | 'end' };

export interface Field {
  label: string;
  /** Tarmac writes the first. An edit keeps whichever the line has. */
  spellings: readonly Spelling[];
  /** The value that follows a prefix, or undefined if the word is only text. */
  read(written: string): string | undefined;
  /** Absent if only Tarmac sets the field. */
  input?: {
    /** Of the tools' argument, which its description explains to a model. */
    schema: z.ZodType<string, string>;
    /** Shorthand that capture takes, but that means nothing in a file. */
    readTyped?(typed: string, today: string): string | undefined;
    /** Told to someone whose value could not be read. */
    hint: string;
  };
  isUnlisted?: true;
}

const readDay = (written: string) => (isDay(written) ? written : undefined);

const dayInput = (description: string) => ({
  schema: day.describe(description),
  readTyped: readTypedDay,
  hint: 'A date is today, tomorrow, a weekday, 3d, 2w or YYYY-MM-DD.',
});

const INTERVAL = /^\+?(?!0+\D)\d{1,4}[dwmy]$/;

/** In the order in which they are written, after the text and the tags. */
export const FIELDS = {
  due: {
    label: 'Due',
    spellings: [{ prefix: 'due:' }, { emoji: ['📅', '📆', '🗓'] }],
    read: readDay,
    input: dayInput('A hard deadline'),
  },
  defer: {
    label: 'Starts',
    spellings: [{ prefix: 'defer:' }, { emoji: ['🛫'] }],
    read: readDay,
    input: dayInput('The first day on which it can be done'),
  },
  priority: {
    label: 'Priority',
    spellings: [
      { prefix: 'pri:' },
      {
        symbols: {
          high: ['(A)'],
          medium: ['(B)'],
          low: [...'CDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `(${letter})`),
        },
        place: 'start',
      },
      { symbols: { high: ['⏫', '🔺'], medium: ['🔼'], low: ['🔽', '⏬'] }, place: 'end' },
    ],
    read: (written) => /^(high|medium|low)$/.exec(written.toLowerCase())?.[0],
    input: {
      schema: z.enum(['high', 'medium', 'low']).describe('How much it matters'),
      hint: 'A priority is high, medium or low.',
    },
  },
  rec: {
    label: 'Repeats',
    spellings: [{ prefix: 'rec:' }],
    read: (written) => INTERVAL.exec(written.toLowerCase())?.[0],
    input: {
      schema: z
        .string()
        .regex(INTERVAL, 'must be an interval, such as 3d, 2w, 1m, 1y or +1m')
        .describe('Repeats 3d, 2w, 1m or 1y after it is done; with a + in front, after its due date'),
      hint: 'A repeat is 3d, 2w, 1m or 1y, with a + in front to count from the due date.',
    },
  },
  run: {
    label: 'Run',
    spellings: [{ prefix: 'run:' }],
    // A run's id is a ULID, which leaves `npm run:build` as text.
    read: (written) => /^[0-9A-Z]{26}$/.exec(written)?.[0],
  },
  done: { label: 'Done', spellings: [{ emoji: ['✅'] }], read: readDay, isUnlisted: true },
} as const satisfies Record<string, Field>;

type Fields = typeof FIELDS;
type KeyWith<Shape> = { [Key in FieldKey]: Fields[Key] extends Shape ? Key : never }[FieldKey];

export type FieldKey = keyof Fields;
/** The fields that a person or a tool can set. */
export type InputFieldKey = KeyWith<{ input: unknown }>;
/** The fields that a listed action has. */
export type ListedFieldKey = Exclude<FieldKey, KeyWith<{ isUnlisted: true }>>;

export const getField = (key: FieldKey): Field => FIELDS[key];

export const FIELD_KEYS = Object.keys(FIELDS) as FieldKey[];
export const INPUT_FIELD_KEYS = FIELD_KEYS.filter((key): key is InputFieldKey => 'input' in FIELDS[key]);
export const LISTED_FIELD_KEYS = FIELD_KEYS.filter((key): key is ListedFieldKey => !getField(key).isUnlisted);

/** The field as Tarmac writes it: `due:2026-02-01`. */
export const writeField = (key: ListedFieldKey, value: string): string => FIELDS[key].spellings[0].prefix + value;

/** An object with one entry for each of these fields. */
export const mapFields = <Key extends FieldKey, Value>(keys: readonly Key[], toValue: (key: Key) => Value) =>
  Object.fromEntries(keys.map((key) => [key, toValue(key)])) as Record<Key, Value>;

/** The arguments with which a new action gets its fields. */
export const newFieldArguments = mapFields(INPUT_FIELD_KEYS, (key) => {
  const { schema }: Required<Field>['input'] = FIELDS[key].input;
  return schema.optional().describe(schema.description ?? '');
});

/** The arguments with which an action's fields are changed. */
export const changedFieldArguments = mapFields(INPUT_FIELD_KEYS, (key) => {
  const { schema }: Required<Field>['input'] = FIELDS[key].input;
  return schema.nullish().describe(`${schema.description}; null removes it`);
});
