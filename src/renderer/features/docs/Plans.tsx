import { pluralize } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import { mutate } from '../../data/sync.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { List } from '../../ui/layout/List.tsx';
import { toastWithLink } from '../../ui/state/toast.ts';
import { FileButton } from '../files/FileButtons.tsx';
import { Status } from '../run-status/Status.tsx';
import { askContext } from '../vault/prompts.ts';
import type { ProjectDocs } from './docs.ts';

export function Plans({ folder, project, plans }: { folder: string; project: string; plans: ProjectDocs<'plans'> }) {
  async function addTasksAsActions(feature: string): Promise<void> {
    const context = await askContext(`The tasks of ${feature}`);
    if (!context) return;
    const { added } = await mutate('plan_to_actions', {
      project_path: folder,
      feature_name: feature,
      project,
      context,
    });
    const text = added > 0 ? `Added ${pluralize(added, 'action')}` : 'Every task already has its action';
    toastWithLink(text, 'Show', links.project(project));
  }

  if (plans.length === 0)
    return <p className="docs-note">There is no plan yet. An agent writes one with create_plan.</p>;
  return plans.map(({ feature, path, tasks, problem }) => {
    const open = tasks.filter(({ finished }) => !finished).length;
    return (
      <div key={feature} className="docs-plan">
        <details>
          <summary>
            {feature}{' '}
            <span className="meta">
              {problem ? 'cannot be read' : `${tasks.length - open} of ${pluralize(tasks.length, 'task')} finished`}
            </span>
          </summary>
          {problem && <Problem message={problem} />}
          <List items={tasks}>
            {({ id, description, finished }) => (
              <li key={id} className="docs-row">
                <Status state={finished ? 'completed' : 'pending'} word={finished ? 'Done' : 'Open'} />
                {description || id}
              </li>
            )}
          </List>
        </details>
        <span className="row-end">
          <FileButton path={`${folder}/${path}`} />
          {open > 0 && (
            <Button className="small" onClick={() => runHandler(() => addTasksAsActions(feature))}>
              Turn into actions
            </Button>
          )}
        </span>
      </div>
    );
  });
}
