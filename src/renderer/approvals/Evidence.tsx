import type { OutputOf } from '../../shared/operations/index.ts';
import { Group } from '../ui/List.tsx';
import { Markdown } from '../ui/Markdown.tsx';
import { Status } from '../ui/Status.tsx';

/** A step's name reads as a heading; a file's name stays as it is. */
const asHeading = (title: string) =>
  title.includes('.') ? title : title.replace(/^./, (first) => first.toUpperCase());

export const Evidence = ({ plan, checks }: OutputOf<'get_evidence'>) => (
  <>
    {plan.map(({ title, text }) => (
      <Group key={title} title={asHeading(title)}>
        <Markdown text={text} />
      </Group>
    ))}
    {checks.length > 0 && (
      <Group title="Checks">
        <ul>
          {checks.map(({ nodeId, state, output, error }) => (
            <li key={nodeId} className="approval-check">
              <p>
                {nodeId} <Status state={state} />
              </p>
              {error && <pre className="failed">{error}</pre>}
              {output && <pre>{output}</pre>}
            </li>
          ))}
        </ul>
      </Group>
    )}
  </>
);
