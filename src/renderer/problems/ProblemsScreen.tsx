import { CircleAlert, CircleCheck, Info } from 'lucide-react';
import { links } from '../../shared/links.ts';
import type { FileProblem } from '../../shared/vault/project.ts';
import { useQuery } from '../api/queries.ts';
import { FileButton } from '../ui/CopyButton.tsx';
import { openFile } from '../ui/files.ts';
import type { RouteProps } from '../ui/location.ts';
import { Empty } from '../ui/Notice.tsx';
import { quoted } from '../ui/quoted.ts';
import { Rows } from '../ui/rows/Rows.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useVault } from '../vault/mirror.ts';
import './problems.css';

const CAUSES: Record<FileProblem, string> = {
  sync_conflict: 'A sync tool left this conflict copy, which is ignored. Merge it by hand, then delete it.',
  encoding: 'It is not valid UTF-8, so it cannot be edited here. Save it as UTF-8.',
  front_matter: 'Its front matter never closes. Add the closing --- line.',
  too_large: 'It is too large to read. Move some of it to another file.',
  unreadable: 'It cannot be read. Check its permissions.',
};

interface Finding {
  key: string;
  where: string;
  what: string;
  grave?: boolean;
  path?: string;
  link?: string;
}

export function ProblemsScreen({ link }: RouteProps) {
  const { problems, root } = useVault();
  const issues = useQuery('audit_projects', {}).data?.issues;
  const strays = useQuery('audit_orphan_actions', {}).data?.orphan_actions;
  const inVault = (file: string) => (file.startsWith(root) ? file.slice(root.length + 1) : file);

  const files = problems.map(({ file, problem, line }) => ({
    key: file,
    where: inVault(file) + (line ? `:${line}` : ''),
    what: CAUSES[problem],
    grave: true,
    path: file,
  }));
  const fields = (issues ?? []).flatMap(({ file, invalid_fields }) =>
    invalid_fields.map(({ field, value, reason }) => ({
      key: file + field,
      where: inVault(file),
      what: `${field} is ${quoted(value)}: ${reason}.`,
      path: file,
    })),
  );
  const tags = (strays ?? []).map(({ id, action_text, project_tag }) => ({
    key: id + project_tag,
    where: action_text,
    what: `No project has the filename ${project_tag}.`,
    link: links.action(id),
  }));
  const sections = [
    { key: 'files', title: 'Files that need a look', items: files },
    { key: 'fields', title: 'Project fields that are not understood', items: fields },
    { key: 'tags', title: 'Actions whose project is missing', items: tags },
  ].filter(({ items }) => items.length > 0);

  return (
    <Screen title="Problems">
      <Rows<Finding>
        label="Problems"
        link={link}
        sections={sections}
        keyOf={({ key }) => key}
        linkOf={(finding) => finding.link}
        commands={([{ path }]) => (path ? { openFile: () => openFile(path) } : {})}
        above={
          files.length > 0 && (
            <p className="tone-muted">Everything else has loaded. A file leaves this list as soon as it is mended.</p>
          )
        }
        below={
          sections.length === 0 &&
          issues &&
          strays && <Empty icon={CircleCheck} text="Every file in the vault reads cleanly." />
        }
      >
        {({ where, what, grave, path }) => (
          <div className="row finding">
            {grave ? <CircleAlert className="tone-danger" /> : <Info className="tone-muted" />}
            <div>
              {path ? <code>{where}</code> : where}
              <p className="meta">{what}</p>
            </div>
            <span className="row-end">{path && <FileButton path={path} />}</span>
          </div>
        )}
      </Rows>
    </Screen>
  );
}
