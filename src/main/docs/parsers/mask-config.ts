// Redacts the secrets in a parsed config file.
import { isObject } from '../../../shared/objects.ts';
import { isSecretName, REDACTED, redactSecretSettings } from '../text/redact.ts';
import { splitWords } from '../text/split-words.ts';

export interface MaskedConfig {
  keyCount: number;
  sensitiveKeys: string[];
  data: unknown;
}

const MAX_DEPTH = 100;
const MAX_KEY_LENGTH_IN_PATH = 200;

const POSSIBLE_SECRET_WORDS =
  / (passwords|secrets|tokens|(api|access|private|signing|encryption) ?keys?|pass|pwd|passphrase|authorization|dsn) /;

/** What a key implies about the values under it. Computed once for each key, since it may hold many values. */
function classifyKey(traits: string) {
  const [words, isSecret] = [splitWords(traits), isSecretName(traits)];
  return {
    isSecret,
    /** Likely enough to redact the value, but not certain enough to report the file as sensitive. */
    mayBeSecret: isSecret || POSSIBLE_SECRET_WORDS.test(` ${words.join(' ')} `) || traits.endsWith('_auth'),
    /** A password may be all digits, but the number in `token_limit` is no secret. */
    hidesNumbers: isSecretName(words.at(-1) ?? '') || /(api|access|private).?key$/i.test(traits),
    holdsPackages: /dependencies$/i.test(traits),
  };
}

export const mayBeSecret = (traits: string): boolean => classifyKey(traits).mayBeSecret;

type KeyTraits = ReturnType<typeof classifyKey>;

/** In a list of arguments, a flag such as `--api-key` names the item after it. */
const classifyFlag = (item: unknown): KeyTraits | undefined =>
  typeof item === 'string' && /^--[\w-]+$/.test(item) && isSecretName(item) ? classifyKey(item) : undefined;

/**
 * The name by which to judge the value at `key`. Kubernetes writes `{name: DB_PASSWORD, value: …}`, and `kind: Secret`
 * files.
 */
function getEffectiveKey(key: string, parent: Record<string, unknown>, parentTraits: KeyTraits): string {
  if (key === 'value' && typeof parent.name === 'string') return parent.name;
  if (parent.kind === 'Secret' && /^(stringD|d)ata$/.test(key)) return 'secrets';
  // A package such as `reset-password` has a version, which is no secret.
  return parentTraits.holdsPackages ? '' : key;
}

export function maskSecrets(settings: unknown, hidesAll: boolean): MaskedConfig {
  const sensitiveKeys: string[] = [];
  let keyCount = 0;

  function mask(value: unknown, path: string[], traits: KeyTraits, inSecret: boolean): unknown {
    if (path.length > MAX_DEPTH) throw new RangeError();
    const isSuspect = inSecret || traits.mayBeSecret;
    if (value instanceof Uint8Array) return REDACTED;
    if (value instanceof Date) return mask(value.toISOString(), path, traits, inSecret);
    if (Array.isArray(value))
      return value.map((item, index) =>
        mask(item, [...path, `${index}`], classifyFlag(value[index - 1]) ?? traits, inSecret),
      );
    if (isObject(value)) {
      const entries = Object.entries(value).map(([written, inner]) => {
        keyCount++;
        const key = redactSecretSettings(written);
        return [
          key,
          mask(
            inner,
            [...path, key.slice(0, MAX_KEY_LENGTH_IN_PATH)],
            classifyKey(getEffectiveKey(key, value, traits)),
            isSuspect,
          ),
        ];
      });
      return Object.fromEntries(entries);
    }
    if (typeof value === 'number' || typeof value === 'bigint') {
      return traits.hidesNumbers ? REDACTED : typeof value === 'bigint' ? `${value}` : value;
    }
    if (typeof value !== 'string') return value;
    const isSensitive = value !== '' && (traits.isSecret || redactSecretSettings(value) !== value);
    if (isSensitive) sensitiveKeys.push(path.join('.'));
    return hidesAll || isSensitive || (isSuspect && value !== '') ? REDACTED : value;
  }

  const data = mask(settings, [], classifyKey(''), false);
  return { keyCount, sensitiveKeys, data };
}
