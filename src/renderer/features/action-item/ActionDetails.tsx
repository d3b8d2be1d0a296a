import type { CommandId } from '../../../shared/commands.ts';
import { links } from '../../../shared/links.ts';
import { FIELDS, INPUT_FIELD_KEYS } from '../../../shared/vault/fields.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import type { ActionItem } from '../../data/vault/items.ts';
import { findProject, formatListName, getActionFile } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { useLastDefined } from '../../ui/hooks/use-last-defined.ts';
import { Group } from '../../ui/layout/List.tsx';
import { formatFullDay, useToday } from '../../ui/time/dates.ts';
import { FileButton, LinkButton } from '../files/FileButtons.tsx';
import { getDisplayStatus, Status } from '../run-status/Status.tsx';
import { FIELD_CONTROLS } from '../vault/field-controls.tsx';
import { getActionCommands } from './commands.ts';

export function ActionDetails({ action }: { action: ActionItem }) {
  const vault = useVault();
  const today = useToday();
  const { text, context, project, date } = action;
  const handlers = getActionCommands([action]);
  const runs = useLastDefined(useOperation('list_action_runs', { id: action.id }).data)?.runs ?? [];

  const renderField = (name: string, value: string | null, command?: CommandId) => (
    <div key={name}>
      <dt>{name}</dt>
      <dd>
        {command && handlers[command] ? (
          <Button
            variant="quiet"
            className={value ? 'action-item-set' : ''}
            keyHint={command}
            onClick={() => runHandler(handlers[command])}
          >
            <span className="clipped">{value ?? 'None'}</span>
          </Button>
        ) : (
          (value ?? 'None')
        )}
      </dd>
    </div>
  );

  return (
    <>
      <h2>{text}</h2>
      <dl className="action-item-fields">
        {renderField('List', context ? formatListName(context) : 'Inbox', 'context')}
        {renderField('Project', findProject(vault, project)?.title ?? project, 'project')}
        {INPUT_FIELD_KEYS.map((key) =>
          renderField(FIELDS[key].label, action[key] && FIELD_CONTROLS[key].format(action[key], today), key),
        )}
        {date && renderField(action.state === 'waiting' ? 'Since' : 'Added', formatFullDay(date, today))}
      </dl>
      {runs.length > 0 && (
        <Group title="Runs">
          {runs.map((ownRun) => (
            <a key={ownRun.runId} className="row" href={links.run(ownRun.runId)}>
              <span className="clipped">{ownRun.workflow}</span>
              <span className="row-end">
                <Status state={getDisplayStatus(ownRun)} />
              </span>
            </a>
          ))}
        </Group>
      )}
      <div className="action-item-source">
        <p className="meta">
          {action.file_path}, line {action.line_number}
        </p>
        <pre>{action.line}</pre>
        <div className="buttons">
          <FileButton path={getActionFile(vault, action)} />
          <LinkButton link={links.action(action.id)} />
        </div>
      </div>
    </>
  );
}
