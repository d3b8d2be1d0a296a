import { useState } from 'react';
import mark from '../../../resources/icons/mark.svg';
import { counted } from '../../shared/words.ts';
import { change } from '../api/client.ts';
import { Button } from '../ui/Button.tsx';
import { Field } from '../ui/Field.tsx';
import { Notice, Problem } from '../ui/Notice.tsx';
import { showToast } from '../ui/toast.ts';
import { useAttempt } from '../ui/use-attempt.ts';
import './first-run.css';

/** `problem` is why there is no vault to show: no config yet, a broken one, or a folder that has gone. */
export function FirstRun({ problem }: { problem: string | null }) {
  const [dir, setDir] = useState('~/Tarmac');
  const { attempt, error } = useAttempt();

  async function open(): Promise<void> {
    const { root, created, projects, actions } = await change('init_vault', { dir: dir.trim() });
    const found = `Opened ${root}: ${counted(projects, 'project')}, ${counted(actions, 'action')}`;
    showToast({ text: created.length > 0 ? `Created a vault in ${root}` : found });
  }

  return (
    <form
      className="first-run"
      onSubmit={(event) => {
        event.preventDefault();
        attempt(open);
      }}
    >
      <img src={mark} alt="" width={48} height={48} />
      <h2 className="page-title">Your projects and actions, in plain files</h2>
      {problem && <Notice>{problem}</Notice>}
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
  );
}
