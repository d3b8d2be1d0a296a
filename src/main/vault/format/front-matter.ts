import { writeScalar } from './yaml-scalar.ts';

/** A whole block, ending in a line break. Fields that are null or undefined are left out. */
export function renderFrontMatter(fields: Record<string, string | null | undefined>): string {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value == null ? [] : `${key}: ${writeScalar(value)}\n`,
  );
  return `---\n${lines.join('')}---\n`;
}
