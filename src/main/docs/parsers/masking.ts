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

/** Too doubtful to report a file as sensitive for, and too likely to copy what it holds. */
const hintsAtSecret = (name: string) =>
  namesSecret(name) ||
  / (passwords|secrets|tokens|(api|access|private|signing|encryption) ?keys?|pass|pwd|passphrase|authorization|dsn) /.test(
    ` ${wordsOf(name).join(' ')} `,
  ) ||
  name.endsWith('_auth');

/** What tells of the value at `key`. Kubernetes writes `{name: DB_PASSWORD, value: …}`, and has whole files of secrets. */
function nameFor(key: string, holder: Record<string, unknown>, holderName: string): string {
  if (key === 'value' && typeof holder.name === 'string') return holder.name;
  if (holder.kind === 'Secret' && /^(stringD|d)ata$/.test(key)) return 'secrets';
  // A package such as `reset-password` has a version, which is no secret.
  return /dependencies$/i.test(holderName) ? '' : key;
}

export function maskSecrets(settings: unknown, hidesAll: boolean): Masked {
  const sensitiveKeys: string[] = [];
  let keyCount = 0;

  function mask(value: unknown, path: string[], name: string, inSecret: boolean): unknown {
    if (path.length > DEEPEST) throw new RangeError();
    const isSuspect = inSecret || hintsAtSecret(name);
    if (value instanceof Uint8Array) return REDACTED;
    if (value instanceof Date) return mask(value.toISOString(), path, name, inSecret);
    if (Array.isArray(value)) return value.map((item, index) => mask(item, [...path, `${index}`], name, inSecret));
    if (isObject(value)) {
      const entries = Object.entries(value).map(([written, inner]) => {
        keyCount++;
        const key = withoutSecretSettings(written);
        return [key, mask(inner, [...path, key], nameFor(key, value, name), isSuspect)];
      });
      return Object.fromEntries(entries);
    }
    if (typeof value === 'number' || typeof value === 'bigint') {
      // A password may be all digits. A `token_limit` is a number because it is none.
      const isSecret = namesSecret(wordsOf(name).at(-1) ?? '') || /(api|access|private).?key$/i.test(name);
      return isSecret ? REDACTED : typeof value === 'bigint' ? `${value}` : value;
    }
    if (typeof value !== 'string') return value;
    const isSensitive = value !== '' && (namesSecret(name) || withoutSecretSettings(value) !== value);
    if (isSensitive) sensitiveKeys.push(path.join('.'));
    return hidesAll || isSensitive || (isSuspect && value !== '') ? REDACTED : value;
  }

  const data = mask(settings, [], '', false);
  return { keyCount, sensitiveKeys, data };
}
