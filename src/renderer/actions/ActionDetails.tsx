import type { CommandId } from '../../shared/commands.ts';
import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { carryOut } from '../commands/bindings.ts';
import { keyHints } from '../commands/Keys.tsx';
import { useLatestRuns } from '../runs/use-latest-runs.ts';
import { Button } from '../ui/Button.tsx';
import { FileButton, LinkButton } from '../ui/CopyButton.tsx';
import { dayInFull, useToday } from '../ui/dates.ts';
import { Group } from '../ui/List.tsx';
import { Status, shownStatus } from '../ui/Status.tsx';
import type { ActionItem } from '../vault/items.ts';
import { fileOf, projectNamed } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { listTitle } from '../vault/tokens.ts';
import { actionCommands } from './commands.ts';

const UNITS: Record<string, string> = { d: 'day', w: 'week', m: 'month', y: 'year' };

function intervalInWords(rec: string): string {
  const [, count, letter = ''] = /(\d+)(\w)$/.exec(rec) ?? [];
  const unit = UNITS[letter];
  return unit ? `Every ${count === '1' ? unit : pluralize(Number(count), unit)}` : rec;
}

export function ActionDetails({ action }: { action: ActionItem }) {
  const vault = useVault();
  const today = useToday();
  const { text, context, project, due, defer, date, rec, run } = action;
  const handlers = actionCommands([action]);
  const runs = (useLatestRuns() ?? []).filter(
    ({ runId, origin, parentRunId }) => runId === run || (!parentRunId && origin.action?.text === text),
  );

  const field = (name: string, value: string | null, command?: CommandId) => (
    <div>
      <dt>{name}</dt>
      <dd>
        {command && handlers[command] ? (
          <Button
            look="quiet"
            className={value ? 'set' : ''}
            {...keyHints(command)}
            onClick={() => carryOut(handlers[command])}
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
      <dl className="fields">
        {field('List', context ? listTitle(context) : 'Inbox', 'context')}
        {field('Project', projectNamed(vault, project)?.title ?? project, 'project')}
        {field('Due', due && dayInFull(due, today), 'due')}
        {field('Starts', defer && dayInFull(defer, today), 'defer')}
        {rec && field('Repeats', intervalInWords(rec))}
        {date && field(action.state === 'waiting' ? 'Since' : 'Added', dayInFull(date, today))}
      </dl>
      {runs.length > 0 && (
        <Group title="Runs">
          {runs.map((one) => (
            <a key={one.runId} className="row" href={links.run(one.runId)}>
              <span className="clipped">{one.workflow}</span>
              <span className="row-end">
                <Status state={shownStatus(one)} />
              </span>
            </a>
          ))}
        </Group>
      )}
      <div className="raw-line">
        <p className="meta">
          {action.file_path}, line {action.line_number}
        </p>
        <pre>{action.line}</pre>
        <div className="buttons">
          <FileButton path={fileOf(vault, action)} />
          <LinkButton link={links.action(action.id)} />
        </div>
      </div>
    </>
  );
}
