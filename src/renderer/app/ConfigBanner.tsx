import { FileWarning } from 'lucide-react';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { useOperation } from '../data/query/use-operation.ts';
import { useVaultLost } from '../data/vault/use-vault.ts';
import { FileButton } from '../features/files/FileButtons.tsx';
import { Banner } from '../ui/feedback/Banner.tsx';

/** The Settings page that can fix each key. Any other key must be fixed in an editor. */
const SETTINGS_PAGES = new Map([
  ['store', 'runs'],
  ['max_concurrent_runs', 'runs'],
  ['review_interval_days', 'vault'],
  ['capture_shortcut', 'shortcuts'],
]);

/** Shows the first problem in the config. Fixing it brings up the next. */
export function ConfigBanner() {
  const [first, ...others] = useOperation('check_config', {}).data?.problems ?? [];
  const vaultLost = useVaultLost();
  // The vault's banner already says this.
  if (!first || first.message === vaultLost) return null;
  const { file, key, message, advice } = first;
  const page = key && SETTINGS_PAGES.get(key);
  return (
    <Banner icon={FileWarning} tone="attention">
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
    </Banner>
  );
}
