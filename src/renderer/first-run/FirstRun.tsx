import { useState } from 'react';
import mark from '../../../resources/icons/mark.svg';
import { counted } from '../../shared/words.ts';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Problem } from '../ui/Notice.tsx';
import { showToast } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import './first-run.css';

/** These two mean that no vault was ever chosen. Any other problem is a broken config, or a folder that has gone. */
const NEVER_SET_UP = /^Configuration (file not found|missing required field: execution_system_repo_path)/;

function Opening({ problem }: { problem: string }) {
  if (NEVER_SET_UP.test(problem)) {
    return (
      <>
        <h2 className="page-title">Your projects and actions, in plain files</h2>
        <p className="meta">{problem}. Choosing a folder sets it up.</p>
      </>
    );
  }
  return (
    <>
      <h2 className="page-title">Your vault cannot be opened</h2>
      <Problem message={problem} advice="No file was changed. Put this right and the view comes back." />
    </>
  );
}

export function FirstRun() {
  const problem = useQuery('vault_status', {}).data?.problem;
  const [dir, setDir] = useState('~/Tarmac');
  const { attempt, error } = useAttempt();

  async function open(): Promise<void> {
    const { root, created, projects, actions } = await change('init_vault', { dir: dir.trim() });
    const found = `Opened ${root}: ${counted(projects, 'project')}, ${counted(actions, 'action')}`;
    showToast({ text: created.length > 0 ? `Created a vault in ${root}` : found });
  }

  return (
    <main>
      <form
        className="first-run"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(open);
        }}
      >
        <img src={mark} alt="" width={48} height={48} />
        {problem && <Opening problem={problem} />}
        <Field label="Vault folder" hint="A vault that is there is opened as it is. Otherwise a new one is made.">
          {(control) => <input {...control} required value={dir} onChange={({ target }) => setDir(target.value)} />}
        </Field>
        {error && <Problem message={error} />}
        <Button type="submit" look="primary">
          Open or create vault
        </Button>
        <p className="meta">
          To look around first, start Tarmac with <code>--sample</code>. It needs no account.
        </p>
      </form>
    </main>
  );
}
