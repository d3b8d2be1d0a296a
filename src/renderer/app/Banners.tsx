import { FolderX, Unplug } from 'lucide-react';
import { links } from '../../shared/links.ts';
import { useConnection } from '../data/transport/connection.ts';
import { useVaultLost } from '../data/vault/use-vault.ts';
import { SampleStrip } from '../features/first-run/SampleStrip.tsx';
import { Banner } from '../ui/feedback/Banner.tsx';
import { ConfigBanner } from './ConfigBanner.tsx';
import { StoreBanner } from './StoreBanner.tsx';

const OFFLINE_MESSAGES = {
  lost: 'The connection to Tarmac is lost. Trying again; until then nothing here can be changed.',
  refused:
    'This page needs the link that Tarmac printed when it last started. Open it in any tab; “tarmac serve” prints it again.',
};

export function Banners() {
  const { state } = useConnection();
  const vaultLost = useVaultLost();
  return (
    <>
      <SampleStrip />
      {(state === 'lost' || state === 'refused') && (
        <Banner icon={Unplug} tone="danger">
          {OFFLINE_MESSAGES[state]}
        </Banner>
      )}
      {state === 'live' && vaultLost && (
        <Banner icon={FolderX} tone="danger">
          <span>
            <strong>The vault cannot be read, so this is how it last was.</strong> Trying again. {vaultLost}
          </span>
          <a className="button small" href={links.firstRun()}>
            Choose another
          </a>
        </Banner>
      )}
      {state === 'live' && <ConfigBanner />}
      {state === 'live' && <StoreBanner />}
    </>
  );
}
