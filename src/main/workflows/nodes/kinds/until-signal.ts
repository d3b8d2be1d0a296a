const WORD_CHARACTER = /[\p{L}\p{N}_]$/u;
const CLOSING = /[\s.,;:!?]/;

const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The signal between matching tags of any name, whatever its case and the white space inside. */
const createTagPattern = (signal: string) =>
  new RegExp(
    `<([a-z][\\w-]*)(?:\\s[^<>]{0,200})?>\\s*${signal.trim().split(/\s+/).map(escapeRegExp).join('\\s+')}\\s*</\\1>`,
    'gi',
  );

function endsWithWord(answer: string, word: string): boolean {
  // The signal may end in punctuation itself, so each possible end is tried.
  for (let end = answer.length; end >= word.length; end--) {
    const start = end - word.length;
    if (answer.startsWith(word, start) && !WORD_CHARACTER.test(answer.slice(Math.max(0, start - 2), start)))
      return true;
    if (!CLOSING.test(answer.charAt(end - 1))) break;
  }
  return false;
}

export function hasSignal(answer: string, signal: string): boolean {
  const word = signal.trim();
  return (
    createTagPattern(word).test(answer) ||
    endsWithWord(answer, word) ||
    answer.split('\n').some((line) => line.trim() === word)
  );
}

/** The answer without its `<promise>` elements and tagged signals, unless that is all there is. */
export function stripSignals(answer: string, signal: string | undefined): string {
  const [before = '', ...pieces] = answer.split(/(<promise>)/i);
  let rest = before;
  for (let index = 0; index < pieces.length; index += 2) {
    const inside = pieces[index + 1] ?? '';
    const close = inside.search(/<\/promise>/i);
    rest += close < 0 ? pieces[index] + inside : inside.slice(close + '</promise>'.length);
  }
  return (signal ? rest.replace(createTagPattern(signal), '') : rest).trim() || answer;
}
