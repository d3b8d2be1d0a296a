// A saved brief carries a checksum of itself, so that one which a person has edited is never replaced unasked.
import { digest } from '../platform/files/digest.ts';
import { renderFrontMatter, type VaultDocument } from '../vault/index.ts';

const CHECKSUM_LINE = /^checksum: .*\n/m;

/** Of the whole file, so that a tag added to the front matter counts as an edit. Line endings do not. */
const checksumOf = (file: string) => digest(file.replace(/\r\n?/g, '\n').replace(CHECKSUM_LINE, '').trim());

/** The text of the file. */
export const withChecksum = (fields: Record<string, string | undefined>, body: string): string =>
  renderFrontMatter({ ...fields, checksum: checksumOf(renderFrontMatter(fields) + body) }) + body;

export const wasEdited = ({ fields, text }: VaultDocument): boolean => fields.checksum !== checksumOf(text);
