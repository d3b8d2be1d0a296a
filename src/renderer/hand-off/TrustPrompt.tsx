import { change } from '../api/client.ts';
import { Button } from '../ui/Button.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { useAttempt } from '../ui/use-attempt.ts';

export function TrustPrompt({ folder }: { folder: string }) {
  const { attempt, error } = useAttempt();
  const trust = () => attempt(() => change('trust_folder', { folder }));
  return (
    <div className="sheet-wide">
      <Notice tone="attention" action={<Button onClick={trust}>Trust folder</Button>}>
        {folder} has workflows of its own, which can run any command as you. They are left out until you trust it.
      </Notice>
      {error && <Problem message={error} />}
    </div>
  );
}
