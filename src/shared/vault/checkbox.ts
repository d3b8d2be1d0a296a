/** The source of a pattern for what starts an item of a Markdown list. */
export const BULLET = String.raw`(?:[-*+]|\d{1,9}[.)])`;

export const OPEN_BOX = '- [ ] ';

// Text pasted from a web page may have a no-break space inside the box too.
const CHECKBOX = new RegExp(String.raw`^([\s>]*)${BULLET}\s+\[([\s/xX-])\]\s+(?=\S)`);
const PLAIN_OPEN_BOX = /^- \[ \] \S/;

export interface Checkbox {
  mark: 'open' | 'done' | 'dropped';
  /** Indentation and quote marks. */
  margin: string;
  /** The bullet and the box, with the space after them. */
  box: string;
  /** All that follows. */
  body: string;
}

export function readCheckbox(line: string): Checkbox | undefined {
  // Nearly every line is of this form, and tens of thousands are read before the first answer.
  if (PLAIN_OPEN_BOX.test(line)) return { mark: 'open', margin: '', box: OPEN_BOX, body: line.slice(6) };
  const match = CHECKBOX.exec(line);
  if (!match) return undefined;
  const { 0: whole, 1: margin = '', 2: inside } = match;
  const mark = inside === 'x' || inside === 'X' ? 'done' : inside === '-' ? 'dropped' : 'open';
  return { mark, margin, box: whole.slice(margin.length), body: line.slice(whole.length) };
}
