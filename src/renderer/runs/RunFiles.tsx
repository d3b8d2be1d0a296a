import { File, Files } from 'lucide-react';
import { groupBy } from '../../shared/collections.ts';
import { formatBytes } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import type { OutputOf } from '../../shared/operations/index.ts';
import type { RunView } from '../../shared/run/view.ts';
import { useQuery } from '../api/queries.ts';
import { FileButton } from '../ui/CopyButton.tsx';
import { Group, List } from '../ui/List.tsx';
import { Markdown } from '../ui/Markdown.tsx';
import { Empty, Unanswered } from '../ui/Notice.tsx';
import { useLast } from '../ui/use-last.ts';
import { standingOf } from './progress.ts';

type RunFile = OutputOf<'list_run_files'>['files'][number];

const PLACES = { artifacts: 'Artifacts', folder: 'In the run’s folder' };

function Contents({ runId, file: { place, name, path, size } }: { runId: string; file: RunFile }) {
  const answer = useQuery('read_run_file', { run_id: runId, place, name }, { on: [], revision: size });
  const { text, cut } = answer.data ?? {};
  return (
    <>
      <div className="run-file-name">
        <a className="link" href={links.run(runId, 'files')}>
          All files
        </a>
        <code className="clipped">{name}</code>
        <FileButton path={path} keyed />
      </div>
      {text === undefined && <Unanswered {...answer} />}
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
  const answer = useQuery('list_run_files', { run_id: runId }, { on: [], revision: standingOf(run) });
  const listing = useLast(answer.data);
  if (!listing) return <Unanswered {...answer} />;
  const chosen = listing.files.find((file) => file.place === place && file.name === name);
  if (chosen) return <Contents runId={runId} file={chosen} />;
  if (listing.files.length === 0) return <Empty icon={Files} text="The run has left no files of its own." />;
  return (
    <>
      {[...groupBy(listing.files, (file) => PLACES[file.place])].map(([title, files]) => (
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
