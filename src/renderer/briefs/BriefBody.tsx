import { Plus } from 'lucide-react';
import { Children, createContext, type ReactNode, use, useMemo, useState } from 'react';
import type { Components, ExtraProps } from 'react-markdown';
import { truncate } from '../../shared/format-text.ts';
import { links } from '../../shared/links.ts';
import { runTitle } from '../../shared/run/title.ts';
import { carryOut } from '../commands/bindings.ts';
import { useLatestRuns } from '../runs/use-latest-runs.ts';
import { Button } from '../ui/Button.tsx';
import { Markdown } from '../ui/Markdown.tsx';
import { quoted } from '../ui/quoted.ts';
import { edit } from '../vault/edit.ts';
import { useMirror } from '../vault/mirror.ts';
import { followUpLines } from './follow-ups.ts';
import './briefs.css';

/** As a brief cuts an item's text. */
const LONGEST_MENTION = 240;
/** What parts an item's text from its details, and those from each other. */
const BETWEEN = /( — | · )/;

const Reading = createContext({ mentions: new Map<string, string>(), followUps: new Set<number>(), project: '' });

type Node = NonNullable<ExtraProps['node']>['children'][number];

const textOf = (node: Node): string =>
  node.type === 'text'
    ? node.value
    : node.type === 'element' && !/^[ou]l$/.test(node.tagName)
      ? node.children.map(textOf).join('')
      : '';

function AddAction({ text }: { text: string }) {
  const { project } = use(Reading);
  const [added, setAdded] = useState(false);
  async function add(): Promise<void> {
    await edit(`Added ${quoted(text)} to the inbox`, [{ do: 'capture', text: project ? `${text} +${project}` : text }]);
    setAdded(true);
  }
  return (
    <Button className="small follow-up" disabled={added} onClick={() => carryOut(add)}>
      {!added && <Plus size={12} />}
      {added ? 'Added' : 'Make action'}
    </Button>
  );
}

function Item({ node, children, className }: ExtraProps & { children?: ReactNode; className?: string }) {
  const { mentions, followUps } = use(Reading);
  const linked = (text: string) =>
    Children.toArray(
      text.split(BETWEEN).map((part) => {
        const link = mentions.get(part);
        return link ? (
          <a className="link" href={link}>
            {part}
          </a>
        ) : (
          part
        );
      }),
    );
  return (
    <li className={className}>
      {Children.map(children, (child) => (typeof child === 'string' ? linked(child) : child))}
      {node && followUps.has(node.position?.start.line ?? 0) && (
        <AddAction text={textOf(node).trim().replace(/\s+/g, ' ')} />
      )}
    </li>
  );
}

const PARTS: Components = { li: Item };

/** A brief's text, in which whatever names a project, an action or a run leads to it. */
export function BriefBody({ text, report }: { text: string; report?: { project?: string } }) {
  const vault = useMirror((mirror) => mirror.vault);
  const runs = useLatestRuns(Boolean(report));
  const [isReport, project = ''] = [Boolean(report), report?.project];
  const reading = useMemo(() => {
    // Of two with one name the later wins: a project, then the newest run, then an action.
    const named: [string, string][] = [
      ...(vault?.actions ?? []).map((action): [string, string] => [action.text, links.action(action.id)]),
      ...(runs ?? []).toReversed().map((run): [string, string] => [runTitle(run), links.run(run.runId)]),
      ...(vault?.projects ?? []).map((one): [string, string] => [one.title, links.project(one.filename)]),
    ];
    const mentions = new Map(
      named.map(([name, link]) => [name.length > LONGEST_MENTION ? truncate(name, LONGEST_MENTION) : name, link]),
    );
    return { mentions, followUps: new Set(isReport && vault ? followUpLines(text) : []), project };
  }, [vault, runs, text, isReport, project]);
  return (
    <Reading value={reading}>
      <Markdown text={text} parts={PARTS} />
    </Reading>
  );
}
