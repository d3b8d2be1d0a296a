import { links } from '../../../shared/links.ts';
import type { DoneAction } from '../../../shared/operations/briefs.ts';
import type { Action } from '../../../shared/vault/action.ts';
import { findProject, isProjectStalled } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import type { RowState } from '../../ui/rows/Row.tsx';
import { quote } from '../../ui/text/quote.ts';
import { editVault } from '../vault/edit.ts';
import { ProjectName } from './ActionRow.tsx';
import { DoneCheckbox } from './DoneCheckbox.tsx';

export type DoneItem = DoneAction & { kind: 'done'; key: string };

export const reopenAction = ({ id, text }: Action) => editVault(`Reopened ${quote(text)}`, [{ do: 'reopen', id }]);

export const ReportLink = ({ path }: { path: string }) => (
  <a className="status link" href={links.brief(path)}>
    Report
  </a>
);

export function DoneRow({ done, current }: RowState & { done: DoneItem }) {
  const vault = useVault();
  const project = findProject(vault, done.project);
  const tabIndex = current ? undefined : -1;
  const press = () => runHandler(() => reopenAction(done));
  return (
    <div className="row">
      <DoneCheckbox label={done.text} checked tabIndex={tabIndex} onChange={press} />
      <span className="action-item-text clipped tone-muted">{done.text}</span>
      {done.project && <ProjectName tag={done.project} tabIndex={tabIndex} />}
      <span className="row-end">
        <span className="row-tools">
          <Button variant="quiet" tabIndex={tabIndex} onClick={press}>
            Reopen
          </Button>
        </span>
        {done.byAgent && <span className="meta">By an agent</span>}
        {done.report && <ReportLink path={done.report} />}
        {project && isProjectStalled(vault, project) && (
          <a className="button small" href={links.project(project.filename, 'next')} tabIndex={tabIndex}>
            What’s next?
          </a>
        )}
      </span>
    </div>
  );
}
