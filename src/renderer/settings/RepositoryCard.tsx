import { useState } from 'react';
import type { RepositoryPermissions } from '../../shared/operations/agents.ts';
import type { RepositorySettings } from '../../shared/run/repository.ts';
import { change } from '../api/client.ts';
import { useQuery } from '../api/queries.ts';
import { carryOut } from '../commands/bindings.ts';
import { LEVEL_MEANINGS, LEVEL_NAMES } from '../hand-off/levels.ts';
import { namesIn } from '../hand-off/RepositoryFields.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Choice, Entry, Setting } from './parts.tsx';

function Commands({ folder }: { folder: string }) {
  const { data, error } = useQuery('get_repository', { folder }, { on: [] });
  if (!data) return error && <Notice>{error.message}</Notice>;
  const { setup = '', check = '', copyFiles = [] } = data.settings ?? {};
  const save = (changes: RepositorySettings) => change('save_repository', { folder, ...changes });
  const like = (suggestion?: string) => (suggestion ? `None. Perhaps: ${suggestion}` : 'None');
  return (
    <>
      <Entry
        label="Set-up"
        hint="Run in each new worktree."
        placeholder={like(data.suggested.setup)}
        value={setup}
        onSave={(text) => save({ setup: text })}
      />
      <Entry
        label="Check"
        hint="Tests the agent's work."
        placeholder={like(data.suggested.check)}
        value={check}
        onSave={(text) => save({ check: text })}
      />
      <Entry
        label="Files to copy"
        hint="Into each new worktree. Commas between."
        placeholder={like(data.suggested.copyFiles?.join(', '))}
        value={copyFiles.join(', ')}
        onSave={(text) => save({ copyFiles: namesIn(text) })}
      />
    </>
  );
}

export function RepositoryCard({ folder, permissions, answers }: RepositoryPermissions) {
  const [forgetting, setForgetting] = useState(false);
  return (
    <section className="setting-card" aria-label={folder}>
      <header>
        <h3>{folder}</h3>
        <Button look="quiet" onClick={() => setForgetting(true)}>
          Forget…
        </Button>
      </header>
      <div>
        <Choice
          label="Permission level"
          hint={LEVEL_MEANINGS[permissions]}
          options={LEVEL_NAMES}
          value={permissions}
          onSave={(level) => change('set_permission_level', { folder, permissions: level })}
        />
        <Commands folder={folder} />
        {answers.map(({ rule, decision }) => (
          <Setting
            key={rule}
            label={decision === 'approve' ? 'Always allowed' : 'Always refused'}
            hint={<code>{rule}</code>}
          >
            <Button
              aria-label={`Revoke ${rule}`}
              onClick={() => carryOut(() => change('revoke_answer', { folder, rule }))}
            >
              Revoke
            </Button>
          </Setting>
        ))}
      </div>
      {forgetting && (
        <Dialog
          grave
          title="Forget this repository?"
          verb="Forget"
          onSubmit={() => change('forget_repository', { folder })}
          onClose={() => setForgetting(false)}
        >
          <p>The commands, the level and the remembered answers for {folder} are removed. Its files stay.</p>
        </Dialog>
      )}
    </section>
  );
}
