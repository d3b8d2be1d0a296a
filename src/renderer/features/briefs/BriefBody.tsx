import { Plus } from 'lucide-react';
import { Children, createContext, type ReactNode, use, useMemo, useState } from 'react';
import type { Components, ExtraProps } from 'react-markdown';
import { truncate } from '../../../shared/format-text.ts';
import { links } from '../../../shared/links.ts';
import { runTitle } from '../../../shared/run/title.ts';
import { useLatestRuns } from '../../data/runs.ts';
import { useVault, useVaultStatus } from '../../data/vault/use-vault.ts';
import { runHandler } from '../../ui/commands/bindings.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { quote } from '../../ui/text/quote.ts';
import { Markdown } from '../files/Markdown.tsx';
import { editVault } from '../vault/edit.ts';
import { findFollowUpLines } from './follow-ups.ts';
import './briefs.css';

/** A brief truncates an item's text to this length. */
const MAX_MENTION_LENGTH = 240;
/** Separates an item's text from its details, and one detail from the next. */
const DETAIL_SEPARATOR = /( — | · )/;

const BriefContext = createContext({ mentions: new Map<string, string>(), followUps: new Set<number>(), project: '' });

type MarkdownNode = NonNullable<ExtraProps['node']>['children'][number];

const getNodeText = (node: MarkdownNode): string =>
  node.type === 'text'
    ? node.value
    : node.type === 'element' && !/^[ou]l$/.test(node.tagName)
      ? node.children.map(getNodeText).join('')
      : '';

function AddAction({ text }: { text: string }) {
  const { project } = use(BriefContext);
  const [added, setAdded] = useState(false);
  async function add(): Promise<void> {
    await editVault(`Added ${quote(text)} to the inbox`, [
      { do: 'capture', text: project ? `${text} +${project}` : text },
    ]);
    setAdded(true);
  }
  return (
    <Button className="small briefs-follow-up" disabled={added} onClick={() => runHandler(add)}>
      {!added && <Plus size={12} />}
      {added ? 'Added' : 'Make action'}
    </Button>
  );
}

function BriefListItem({ node, children, className }: ExtraProps & { children?: ReactNode; className?: string }) {
  const { mentions, followUps } = use(BriefContext);
  const linkMentions = (text: string) =>
    Children.toArray(
      text.split(DETAIL_SEPARATOR).map((part) => {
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
      {Children.map(children, (child) => (typeof child === 'string' ? linkMentions(child) : child))}
      {node && followUps.has(node.position?.start.line ?? 0) && (
        <AddAction text={getNodeText(node).trim().replace(/\s+/g, ' ')} />
      )}
    </li>
  );
}

const PARTS: Components = { li: BriefListItem };

/** A brief's text, with the names of projects, actions and runs turned into links. */
export function BriefBody({ text, report }: { text: string; report?: { project?: string } }) {
  const vault = useVault();
  const hasVault = useVaultStatus() === 'loaded';
  const runs = useLatestRuns(Boolean(report));
  const [isReport, project = ''] = [Boolean(report), report?.project];
  const context = useMemo(() => {
    // If names collide, a project wins over the newest run, and a run over an action.
    const named: [string, string][] = [
      ...vault.actions.map((action): [string, string] => [action.text, links.action(action.id)]),
      ...(runs ?? []).toReversed().map((run): [string, string] => [runTitle(run), links.run(run.runId)]),
      ...vault.projects.map((listed): [string, string] => [listed.title, links.project(listed.filename)]),
    ];
    const mentions = new Map(
      named.map(([name, link]) => [name.length > MAX_MENTION_LENGTH ? truncate(name, MAX_MENTION_LENGTH) : name, link]),
    );
    return { mentions, followUps: new Set(isReport && hasVault ? findFollowUpLines(text) : []), project };
  }, [vault, hasVault, runs, text, isReport, project]);
  return (
    <BriefContext value={context}>
      <Markdown text={text} parts={PARTS} />
    </BriefContext>
  );
}
