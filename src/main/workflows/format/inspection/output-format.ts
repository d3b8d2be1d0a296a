import { messageOf, TarmacError } from '../../../../shared/errors.ts';
import { loadAjv, loadAjv2020 } from '../../../platform/system/heavy-packages.ts';

/** Says what is wrong with a value, or returns undefined if it matches. */
export type FormatCheck = (value: unknown) => string | undefined;

/** The validator is large, so it loads only for a workflow that has an `output_format`. */
export async function compileFormat(schema: Record<string, unknown>): Promise<FormatCheck> {
  // `$async` is the validator's own keyword, with which every answer would pass at first and throw later.
  const { $schema: dialect, $async: _, ...rest } = schema;
  const isDraft2020 = String(dialect).includes('2020-12') || JSON.stringify(rest).includes('"prefixItems"');
  const Validator = isDraft2020 ? (await loadAjv2020()).Ajv2020 : (await loadAjv()).Ajv;
  const ajv = new Validator({ strict: false, allErrors: true, validateFormats: false });
  try {
    const matches = ajv.compile(rest);
    return (value) =>
      matches(value) ? undefined : ajv.errorsText(matches.errors?.slice(0, 10), { dataVar: 'answer' });
  } catch (error) {
    throw new TarmacError('invalid_workflow', `output_format is not a valid JSON Schema: ${messageOf(error)}`);
  }
}
