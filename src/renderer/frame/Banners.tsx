import { Unplug } from 'lucide-react';
import { useConnection } from '../api/connection.ts';
import { SampleStrip } from '../first-run/SampleStrip.tsx';

const CUT_OFF = {
  lost: 'The connection to Tarmac is lost. Trying again; until then nothing here can be changed.',
  refused: 'This page needs the link that Tarmac printed when it last started. Open that link, in any tab.',
};

export function Banners() {
  const { state } = useConnection();
  return (
    <>
      <SampleStrip />
      {(state === 'lost' || state === 'refused') && (
        <p className="banner danger" role="alert">
          <Unplug className="tone-danger" />
          {CUT_OFF[state]}
        </p>
      )}
    </>
  );
}
