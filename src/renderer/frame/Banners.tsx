import { FlaskConical, Unplug } from 'lucide-react';
import { useConnection } from '../api/connection.ts';

const CUT_OFF = {
  lost: 'The connection to Tarmac is lost. Trying again; until then nothing here can be changed.',
  refused: 'This page needs the link that Tarmac printed when it last started. Open that link, in any tab.',
};

export function Banners() {
  const { state, about } = useConnection();
  return (
    <>
      {about?.sample && (
        <p className="banner">
          <FlaskConical className="tone-muted" />
          <span>
            <strong>Sample vault.</strong> Its agent is scripted and does no real work. For your own vault, start Tarmac
            without <code>--sample</code>.
          </span>
        </p>
      )}
      {(state === 'lost' || state === 'refused') && (
        <p className="banner danger" role="alert">
          <Unplug className="tone-danger" />
          {CUT_OFF[state]}
        </p>
      )}
    </>
  );
}
