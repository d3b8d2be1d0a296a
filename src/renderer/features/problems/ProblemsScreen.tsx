import { CircleAlert, CircleCheck, Info } from 'lucide-react';
import { links } from '../../../shared/links.ts';
import type { FileProblem } from '../../../shared/vault/project.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { Empty } from '../../ui/feedback/Notice.tsx';
import { Screen } from '../../ui/layout/Screen.tsx';
import { Rows } from '../../ui/rows/Rows.tsx';
import type { RouteProps } from '../../ui/state/location.ts';
import { quote } from '../../ui/text/quote.ts';
import { FileButton } from '../files/FileButtons.tsx';
import { openFile } from '../files/files.ts';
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
  isError?: boolean;
  path?: string;
  link?: string;
}

export function ProblemsScreen({ link }: RouteProps) {
  const { problems, root } = useVault();
  const issues = useOperation('audit_projects', {}).data?.issues;
  const orphans = useOperation('audit_orphan_actions', {}).data?.orphan_actions;
  const toVaultPath = (file: string) => (file.startsWith(root) ? file.slice(root.length + 1) : file);

  const files = problems.map(({ file, problem, line }) => ({
    key: file,
    where: toVaultPath(file) + (line ? `:${line}` : ''),
    what: CAUSES[problem],
    isError: true,
    path: file,
  }));
  const fields = (issues ?? []).flatMap(({ file, invalid_fields }) =>
    invalid_fields.map(({ field, value, reason }) => ({
      key: file + field,
      where: toVaultPath(file),
      what: `${field} is ${quote(value)}: ${reason}.`,
      path: file,
    })),
  );
  const tags = (orphans ?? []).map(({ id, action_text, project_tag }) => ({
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
          orphans && <Empty icon={CircleCheck} text="Every file in the vault reads cleanly." />
        }
      >
        {({ where, what, isError, path }) => (
          <div className="row problems-finding">
            {isError ? <CircleAlert className="tone-danger" /> : <Info className="tone-muted" />}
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
