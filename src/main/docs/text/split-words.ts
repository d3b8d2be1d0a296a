/** The words of a name in any style: `dbURL`, `DB_URL` and `db-url` all give `db` and `url`. */
export const splitWords = (name: string): string[] =>
  (name.match(/\p{Lu}{1,100}(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]{1,100}/gu) ?? []).map((word) => word.toLowerCase());
