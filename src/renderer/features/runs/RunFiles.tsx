import { File, Files } from 'lucide-react';
import { groupBy } from '../../../shared/collections.ts';
import { formatBytes } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import type { OutputOf } from '../../../shared/operations/index.ts';
import type { RunView } from '../../../shared/run/view.ts';
import { useOperation } from '../../data/query/use-operation.ts';
import { Empty, LoadingOrError } from '../../ui/feedback/Notice.tsx';
import { useLastDefined } from '../../ui/hooks/use-last-defined.ts';
import { Group, List } from '../../ui/layout/List.tsx';
import { FileButton } from '../files/FileButtons.tsx';
import { Markdown } from '../files/Markdown.tsx';
import { getRunRevision } from '../run-status/progress.ts';

type RunFile = OutputOf<'list_run_files'>['files'][number];

const FOLDER_TITLES = { artifacts: 'Artifacts', folder: 'In the run’s folder' };

function FileContents({ runId, file: { place, name, path, size } }: { runId: string; file: RunFile }) {
  const answer = useOperation('read_run_file', { run_id: runId, place, name }, { revision: size });
  const { text, cut } = answer.data ?? {};
  return (
    <>
      <div className="runs-file-name">
        <a className="link" href={links.run(runId, 'files')}>
          All files
        </a>
        <code className="clipped">{name}</code>
        <FileButton path={path} bindsKey />
      </div>
      {text === undefined && <LoadingOrError {...answer} />}
      {(text === null || text === '') && (
        <p className="tone-muted">{text === null ? 'This file is not text.' : 'This file is empty.'}</p>
      )}
      {text && (/\.md$/i.test(name) ? <Markdown text={text} /> : <pre>{text}</pre>)}
      {text && cut && <p className="tone-muted">This is only the start of the file, which has {formatBytes(size)}.</p>}
    </>
  );
}

export function RunFiles({ run, parts: [place, name] }: { run: RunView; parts: string[] }) {
  const { runId } = run;
  const answer = useOperation('list_run_files', { run_id: runId }, { revision: getRunRevision(run) });
  const listing = useLastDefined(answer.data);
  if (!listing) return <LoadingOrError {...answer} />;
  const chosen = listing.files.find((file) => file.place === place && file.name === name);
  if (chosen) return <FileContents runId={runId} file={chosen} />;
  if (listing.files.length === 0) return <Empty icon={Files} text="The run has left no files of its own." />;
  return (
    <>
      {[...groupBy(listing.files, (file) => FOLDER_TITLES[file.place])].map(([title, files]) => (
        <Group key={title} title={title} count={files.length}>
          <List items={files}>
            {(file) => (
              <li key={file.name}>
                <a className="row" href={links.run(runId, 'files', file.place, file.name)}>
                  <File className="tone-muted" />
                  <span className="clipped">{file.name}</span>
                  <span className="row-end meta">{formatBytes(file.size)}</span>
                </a>
              </li>
            )}
          </List>
        </Group>
      ))}
      {listing.more && <p className="meta">There are more files than are listed here.</p>}
    </>
  );
}
