import { links } from '../../shared/links.ts';
import type { Action } from '../../shared/vault/action.ts';
import { ProjectName } from '../actions/ActionRow.tsx';
import { Tick } from '../actions/Tick.tsx';
import { carryOut } from '../commands/bindings.ts';
import { Button } from '../ui/Button.tsx';
import { quoted } from '../ui/quoted.ts';
import type { RowState } from '../ui/rows/Row.tsx';
import { edit } from '../vault/edit.ts';
import { isStalled, projectNamed } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import type { DoneItem } from './things.ts';

export const reopen = ({ id, text }: Action) => edit(`Reopened ${quoted(text)}`, [{ do: 'reopen', id }]);

export const ReportLink = ({ path }: { path: string }) => (
  <a className="status link" href={links.brief(path)}>
    Report
  </a>
);

export function DoneRow({ done, current }: RowState & { done: DoneItem }) {
  const vault = useVault();
  const project = projectNamed(vault, done.project);
  const tabIndex = current ? undefined : -1;
  const press = () => carryOut(() => reopen(done));
  return (
    <div className="row">
      <Tick label={done.text} checked tabIndex={tabIndex} onChange={press} />
      <span className="action-text clipped tone-muted">{done.text}</span>
      {done.project && <ProjectName tag={done.project} tabIndex={tabIndex} />}
      <span className="row-end">
        <span className="row-tools">
          <Button look="quiet" tabIndex={tabIndex} onClick={press}>
            Reopen
          </Button>
        </span>
        {done.byAgent && <span className="meta">By an agent</span>}
        {done.report && <ReportLink path={done.report} />}
        {project && isStalled(vault, project) && (
          <a className="button small" href={links.project(project.filename, 'next')} tabIndex={tabIndex}>
            What’s next?
          </a>
        )}
      </span>
    </div>
  );
}
