import { pluralize } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { change } from '../api/client.ts';
import { carryOut } from '../commands/bindings.ts';
import { Button } from '../ui/Button.tsx';
import { FileButton } from '../ui/CopyButton.tsx';
import { List } from '../ui/List.tsx';
import { Problem } from '../ui/Notice.tsx';
import { Status } from '../ui/Status.tsx';
import { toastWithLink } from '../ui/toast.ts';
import { askContext } from '../vault/questions.ts';
import type { Docs } from './docs.ts';

export function Plans({ folder, project, plans }: { folder: string; project: string; plans: Docs<'plans'> }) {
  async function toActions(feature: string): Promise<void> {
    const context = await askContext(`The tasks of ${feature}`);
    if (!context) return;
    const { added } = await change('plan_to_actions', {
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
            <Button className="small" onClick={() => carryOut(() => toActions(feature))}>
              Turn into actions
            </Button>
          )}
        </span>
      </div>
    );
  });
}
