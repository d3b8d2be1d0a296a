import { FlaskConical } from 'lucide-react';
import { call } from '../api/client.ts';
import { useConnection } from '../api/connection.ts';
import { Button } from '../ui/Button.tsx';
import { toastFailure } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';

export function SampleStrip() {
  const isSample = useConnection(({ about }) => about?.sample);
  const { attempt, busy } = useAttempt();
  // The app has every page reload once it is done.
  const switchTo = (to: 'sample' | 'own') => attempt(() => call('switch_home', { to }).catch(toastFailure));
  return (
    isSample && (
      <p className="banner sample-strip">
        <FlaskConical className="tone-muted" />
        <span>
          <strong>Sample vault.</strong> {busy ? 'One moment…' : 'Its agent is scripted, and nothing here is kept.'}
        </span>
        <Button className="small" onClick={() => switchTo('sample')}>
          Reset
        </Button>
        <Button className="small" onClick={() => switchTo('own')}>
          Use my own
        </Button>
      </p>
    )
  );
}
