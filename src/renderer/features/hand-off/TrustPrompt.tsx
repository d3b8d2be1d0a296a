import { mutate } from '../../data/sync.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { useAttempt } from '../../ui/hooks/use-attempt.ts';

export function TrustPrompt({ folder }: { folder: string }) {
  const { attempt, error } = useAttempt();
  const trust = () => attempt(() => mutate('trust_folder', { folder }));
  return (
    <div className="hand-off-wide">
      <Notice tone="attention" action={<Button onClick={trust}>Trust folder</Button>}>
        {folder} has workflows of its own, which can run any command as you. They are left out until you trust it.
      </Notice>
      {error && <Problem message={error} />}
    </div>
  );
}
