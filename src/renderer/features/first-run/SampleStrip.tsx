import { FlaskConical } from 'lucide-react';
import { useIsSample } from '../../data/about.ts';
import { callOperation } from '../../data/transport/call.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Banner } from '../../ui/feedback/Banner.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';
import { toastFailure } from '../../ui/state/toast.ts';

export function SampleStrip() {
  const isSample = useIsSample();
  const { attempt, busy } = useAttempt();
  // The app has every page reload once it is done.
  const switchTo = (to: 'sample' | 'own') => attempt(() => callOperation('switch_home', { to }).catch(toastFailure));
  return (
    isSample && (
      <Banner icon={FlaskConical} className="first-run-sample-strip">
        <span>
          <strong>Sample vault.</strong> {busy ? 'One moment…' : 'Its agent is scripted, and nothing here is kept.'}
        </span>
        <Button className="small" onClick={() => switchTo('sample')}>
          Reset
        </Button>
        <Button className="small" onClick={() => switchTo('own')}>
          Use my own
        </Button>
      </Banner>
    )
  );
}
