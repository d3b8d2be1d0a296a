import { FileWarning } from 'lucide-react';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { useConnection } from '../api/connection.ts';
import { useQuery } from '../api/queries.ts';
import { FileButton } from '../ui/CopyButton.tsx';

/** The page of Settings that can mend a key. The others take an editor. */
const SETTINGS_PAGES = new Map([
  ['store', 'runs'],
  ['max_concurrent_runs', 'runs'],
  ['review_interval_days', 'vault'],
  ['capture_shortcut', 'shortcuts'],
]);

/** Names the first fault in the config. Mending it brings up the next. */
export function ConfigBanner() {
  const [first, ...others] = useQuery('check_config', {}).data?.problems ?? [];
  const vaultLost = useConnection((connection) => connection.vaultLost);
  // The vault's banner already says this.
  if (!first || first.message === vaultLost) return null;
  const { file, key, message, advice } = first;
  const page = key && SETTINGS_PAGES.get(key);
  return (
    <p className="banner attention" role="alert">
      <FileWarning className="tone-attention" />
      <span>
        <strong>
          {key ? `${pluralize(others.length + 1, 'setting')} cannot be used.` : 'The config cannot be read.'}
        </strong>{' '}
        {message}
        {others.length > 0 && <span className="banner-advice">The next shows once this one is mended.</span>}
        {!key && <span className="banner-advice">{advice}</span>}
      </span>
      {page ? (
        <a className="button small" href={links.settings(page)}>
          Change it
        </a>
      ) : (
        <FileButton path={file} />
      )}
    </p>
  );
}
