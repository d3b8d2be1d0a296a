import fc from 'fast-check';

/** A production is text with «holes» that name rules. A function after it rewrites the finished text. */
type Production = string | [text: string, rewrite: (text: string) => string];

/** Texts of the rule `start`. The first production of each rule must lead to an end, and is what shrinking aims for. */
export const grammar = (rules: Record<string, Production[]>): fc.Arbitrary<string> =>
  fc.letrec<Record<string, string>>((rule) => {
    const expand = (production: Production) => {
      const [text, rewrite] = typeof production === 'string' ? [production, String] : production;
      const pieces = text.split(/«(\w+)»/).map((piece, index) => (index % 2 ? rule(piece) : fc.constant(piece)));
      return fc.tuple(...pieces).map((texts) => rewrite(texts.join('')));
    };
    const choice = { maxDepth: 9, depthSize: 'xlarge', depthIdentifier: 'grammar', withCrossShrink: true } as const;
    return Object.fromEntries(Object.entries(rules).map(([name, all]) => [name, fc.oneof(choice, ...all.map(expand))]));
  }).start;

const TRAPS = [
  ...['$(touch pwned)', '`touch pwned`', '; touch pwned;', 'x[$(touch pwned)]', '${pwned()}', '{pwned()}', '+pwned()+'],
  ...["'", '"', "'''", '"""', '\\', '\n', '\r\n', '\t', '  ', '*', '~', '!!', '#', '-n', '%s', '{', '}', '&', ')'],
  ...['$HOME', '${x}', '$a.output', '\nEOF\n', '\0', '\uFEFF', '😀', '*/'],
];

export const EVERY_TRAP = TRAPS.join('');

export const awkwardValues = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...TRAPS), weight: 3 }, fc.string({ unit: 'binary' })), {
    maxLength: 12,
  })
  .map((pieces) => pieces.join(''));
