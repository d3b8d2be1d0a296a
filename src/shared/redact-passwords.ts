/** Hides Postgres URLs, which may hold a password. An error may quote one, for example from a mistyped command. */
export const redactPasswords = (text: string): string => text.replace(/(postgres(?:ql)?:\/\/)[^\s'…]+/gi, '$1…');
