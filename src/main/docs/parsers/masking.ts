// No secret of a config file gets past this module.
import { isObject } from '../../../shared/objects.ts';
import { wordsOf } from '../name-words.ts';
import { namesSecret, REDACTED, withoutSecretSettings } from '../secrets.ts';

export interface Masked {
  keyCount: number;
  sensitiveKeys: string[];
  data: unknown;
}

const DEEPEST = 100;
const LONGEST_KEY_IN_PATH = 200;

const DOUBTFUL_WORDS =
  / (passwords|secrets|tokens|(api|access|private|signing|encryption) ?keys?|pass|pwd|passphrase|authorization|dsn) /;

/** What a name says of the values under it, of which there may be many. */
function judged(name: string) {
  const [words, isSecret] = [wordsOf(name), namesSecret(name)];
  return {
    isSecret,
    /** Too doubtful to report a file as sensitive for, and too likely to copy what it holds. */
    hintsAtSecret: isSecret || DOUBTFUL_WORDS.test(` ${words.join(' ')} `) || name.endsWith('_auth'),
    /** A password may be all digits. A `token_limit` is a number because it is none. */
    hidesNumbers: namesSecret(words.at(-1) ?? '') || /(api|access|private).?key$/i.test(name),
    holdsPackages: /dependencies$/i.test(name),
  };
}

export const hintsAtSecret = (name: string): boolean => judged(name).hintsAtSecret;

type Name = ReturnType<typeof judged>;

/** In a list of arguments, a flag such as `--api-key` names the item after it. */
const secretFlag = (item: unknown): Name | undefined =>
  typeof item === 'string' && /^--[\w-]+$/.test(item) && namesSecret(item) ? judged(item) : undefined;

/** What tells of the value at `key`. Kubernetes writes `{name: DB_PASSWORD, value: …}`, and has whole files of secrets. */
function nameFor(key: string, holder: Record<string, unknown>, holderName: Name): string {
  if (key === 'value' && typeof holder.name === 'string') return holder.name;
  if (holder.kind === 'Secret' && /^(stringD|d)ata$/.test(key)) return 'secrets';
  // A package such as `reset-password` has a version, which is no secret.
  return holderName.holdsPackages ? '' : key;
}

export function maskSecrets(settings: unknown, hidesAll: boolean): Masked {
  const sensitiveKeys: string[] = [];
  let keyCount = 0;

  function mask(value: unknown, path: string[], name: Name, inSecret: boolean): unknown {
    if (path.length > DEEPEST) throw new RangeError();
    const isSuspect = inSecret || name.hintsAtSecret;
    if (value instanceof Uint8Array) return REDACTED;
    if (value instanceof Date) return mask(value.toISOString(), path, name, inSecret);
    if (Array.isArray(value))
      return value.map((item, index) =>
        mask(item, [...path, `${index}`], secretFlag(value[index - 1]) ?? name, inSecret),
      );
    if (isObject(value)) {
      const entries = Object.entries(value).map(([written, inner]) => {
        keyCount++;
        const key = withoutSecretSettings(written);
        return [
          key,
          mask(inner, [...path, key.slice(0, LONGEST_KEY_IN_PATH)], judged(nameFor(key, value, name)), isSuspect),
        ];
      });
      return Object.fromEntries(entries);
    }
    if (typeof value === 'number' || typeof value === 'bigint') {
      return name.hidesNumbers ? REDACTED : typeof value === 'bigint' ? `${value}` : value;
    }
    if (typeof value !== 'string') return value;
    const isSensitive = value !== '' && (name.isSecret || withoutSecretSettings(value) !== value);
    if (isSensitive) sensitiveKeys.push(path.join('.'));
    return hidesAll || isSensitive || (isSuspect && value !== '') ? REDACTED : value;
  }

  const data = mask(settings, [], judged(''), false);
  return { keyCount, sensitiveKeys, data };
}
