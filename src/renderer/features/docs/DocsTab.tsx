import { FolderX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOperation } from '../../data/query/use-operation.ts';
import { Empty, LoadingOrError, Problem } from '../../ui/feedback/Notice.tsx';
import { Group, List } from '../../ui/layout/List.tsx';
import { Audit } from './Audit.tsx';
import { Documents } from './Documents.tsx';
import type { ProjectDocs } from './docs.ts';
import { Plans } from './Plans.tsx';
import './docs.css';

interface DocsTabProps {
  /** `repo` is as written in the project's file, not yet resolved to a folder. */
  project: { title: string; filename: string; repo: string };
}

interface PartProps<Value> {
  title: string;
  part: { value?: Value; problem?: string };
  children(value: Value): ReactNode;
}

const Part = <Value,>({ title, part: { value, problem }, children }: PartProps<Value>) => (
  <Group title={title}>{value ? children(value) : <Problem message={problem ?? ''} />}</Group>
);

function Changelog({ changes }: { changes: ProjectDocs<'changes'> }) {
  if (changes.length === 0)
    return <p className="docs-note">Nothing is recorded yet. Agents add entries as they work.</p>;
  return (
    <List items={changes} initialCount={6}>
      {(change) => (
        <li key={changes.indexOf(change)} className="docs-row">
          <span className="meta docs-version">{change.version}</span>
          <span className="clipped">{change.title}</span>
          <span className="row-end meta">
            {change.breaking ? <span className="flag">Breaking</span> : change.type.replace('_', ' ')}
            <time>{change.date}</time>
          </span>
        </li>
      )}
    </List>
  );
}

/** The body of a project's Docs tab, below its title and tabs. */
export function DocsTab({ project }: DocsTabProps) {
  const answer = useOperation('get_project_docs', { repo: project.repo });
  if (!answer.data) return <LoadingOrError {...answer} />;
  const { folder, found } = answer.data;
  if (!found) {
    const text = `${folder} is not on this machine. Hand off an action of this project, and choose its folder there.`;
    return <Empty icon={FolderX} text={text} />;
  }
  return (
    <>
      <Part title="Documents" part={found.documents}>
        {(documents) => <Documents folder={folder} documents={documents} />}
      </Part>
      <Part title="Plans" part={found.plans}>
        {(plans) => <Plans folder={folder} project={project.filename} plans={plans} />}
      </Part>
      <Part title="Changelog" part={found.changes}>
        {(changes) => <Changelog changes={changes} />}
      </Part>
      <Part title="Audit" part={found.audit}>
        {(audit) => <Audit folder={folder} audit={audit} />}
      </Part>
    </>
  );
}
