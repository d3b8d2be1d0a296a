import { useState } from 'react';
import type { RepositoryPermissions } from '../../../shared/operations/agents.ts';
import type { RepositorySettings } from '../../../shared/run/repository.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { mutate } from '../../data/sync.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { Dialog } from '../../ui/overlays/Dialog.tsx';
import { LEVEL_MEANINGS, LEVEL_NAMES } from '../hand-off/levels.ts';
import { splitCommaList } from '../hand-off/RepositoryFields.tsx';
import { SelectSetting, Setting, TextSetting } from './controls.tsx';

function Commands({ folder }: { folder: string }) {
  const { data, error } = useOperation('get_repository', { folder });
  if (!data) return error && <Notice>{error.message}</Notice>;
  const { setup = '', check = '', copyFiles = [] } = data.settings ?? {};
  const save = (changes: RepositorySettings) => mutate('save_repository', { folder, ...changes });
  const toPlaceholder = (suggestion?: string) => (suggestion ? `None. Perhaps: ${suggestion}` : 'None');
  return (
    <>
      <TextSetting
        label="Set-up"
        hint="Run in each new worktree."
        placeholder={toPlaceholder(data.suggested.setup)}
        value={setup}
        onSave={(text) => save({ setup: text })}
      />
      <TextSetting
        label="Check"
        hint="Tests the agent's work."
        placeholder={toPlaceholder(data.suggested.check)}
        value={check}
        onSave={(text) => save({ check: text })}
      />
      <TextSetting
        label="Files to copy"
        hint="Into each new worktree. Commas between."
        placeholder={toPlaceholder(data.suggested.copyFiles?.join(', '))}
        value={copyFiles.join(', ')}
        onSave={(text) => save({ copyFiles: splitCommaList(text) })}
      />
    </>
  );
}

export function RepositoryCard({ folder, permissions, answers }: RepositoryPermissions) {
  const [forgetting, setForgetting] = useState(false);
  return (
    <section className="settings-card" aria-label={folder}>
      <header>
        <h3>{folder}</h3>
        <Button variant="quiet" onClick={() => setForgetting(true)}>
          Forget…
        </Button>
      </header>
      <div>
        <SelectSetting
          label="Permission level"
          hint={LEVEL_MEANINGS[permissions]}
          options={LEVEL_NAMES}
          value={permissions}
          onSave={(level) => mutate('set_permission_level', { folder, permissions: level })}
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
              onClick={() => runHandler(() => mutate('revoke_answer', { folder, rule }))}
            >
              Revoke
            </Button>
          </Setting>
        ))}
      </div>
      {forgetting && (
        <Dialog
          destructive
          title="Forget this repository?"
          submitLabel="Forget"
          onSubmit={() => mutate('forget_repository', { folder })}
          onClose={() => setForgetting(false)}
        >
          <p>The commands, the level and the remembered answers for {folder} are removed. Its files stay.</p>
        </Dialog>
      )}
    </section>
  );
}
