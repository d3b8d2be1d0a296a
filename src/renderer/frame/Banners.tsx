import { FolderX, Unplug } from 'lucide-react';
import { links } from '../../shared/links.ts';
import { useConnection } from '../api/connection.ts';
import { SampleStrip } from '../first-run/SampleStrip.tsx';
import { ConfigBanner } from './ConfigBanner.tsx';
import { StoreBanner } from './StoreBanner.tsx';

const CUT_OFF = {
  lost: 'The connection to Tarmac is lost. Trying again; until then nothing here can be changed.',
  refused:
    'This page needs the link that Tarmac printed when it last started. Open it in any tab; “tarmac serve” prints it again.',
};

export function Banners() {
  const { state, vaultLost } = useConnection();
  return (
    <>
      <SampleStrip />
      {(state === 'lost' || state === 'refused') && (
        <p className="banner danger" role="alert">
          <Unplug className="tone-danger" />
          {CUT_OFF[state]}
        </p>
      )}
      {state === 'live' && vaultLost && (
        <p className="banner danger" role="alert">
          <FolderX className="tone-danger" />
          <span>
            <strong>The vault cannot be read, so this is how it last was.</strong> Trying again. {vaultLost}
          </span>
          <a className="button small" href={links.firstRun()}>
            Choose another
          </a>
        </p>
      )}
      {state === 'live' && <ConfigBanner />}
      {state === 'live' && <StoreBanner />}
    </>
  );
}
