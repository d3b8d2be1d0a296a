import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { localDay } from '../../shared/days.ts';
import { timeTaken } from '../../shared/run/duration.ts';
import type { Decision } from '../../shared/run/state.ts';
import { runTitle } from '../../shared/run/title.ts';
import { digest } from '../platform/digest.ts';
import { unlessMissing } from '../platform/files.ts';
import type { Home } from '../platform/home.ts';
import { cutOutput } from '../runs/index.ts';
import { filenameFromTitle, renderFrontMatter, type VaultDocument } from '../vault/index.ts';
import { foldersOf, isAiNode, type Run, type RunRecord } from '../workflows/index.ts';
import { codeBlock, codeSpan, inline, quotation, section, table } from './markdown.ts';

/** In characters, which may take four bytes each of a file name's 255. */
const LONGEST_NAME = 50;
const LONGEST_QUESTION = 200;
const MOST_FILES = 50;

const titleOf = ({ origin, workflow }: RunRecord) => runTitle({ origin, workflow: workflow.name });

/** From the execution-system folder. It holds only what never changes, so a resumed run keeps its one report. */
export function reportPath(record: RunRecord): string {
  const name = [...filenameFromTitle(titleOf(record))].slice(0, LONGEST_NAME).join('').replace(/-$/, '') || 'run';
  const day = record.origin.action?.day ?? localDay(new Date(record.createdAt));
  return `briefs/runs/${day}-${name}-${record.id.slice(-6).toLowerCase()}.md`;
}

/** `remark` says what became of the action, where that is not what the status would suggest. */
export function runReport(home: Home, run: Run, remark?: string): string {
  const { record, state } = run;
  const title = titleOf(record);
  const project = record.origin.action?.project?.filename;
  const fields = {
    title,
    type: 'run-report',
    run: record.id,
    workflow: record.workflow.name,
    status: state.status,
    host: os.hostname(),
  };
  const blocks = [
    `# ${inline(title)}`,
    ...(remark ? [remark] : []),
    ...section('Outcome', outcome(run)),
    ...section('Steps', [
      table(
        ['Step', 'State', 'Took'],
        [...state.nodes].map(([id, node]) => [id, node.state, timeTaken(node) ?? '']),
      ),
    ]),
    ...section(
      'Decisions',
      state.decisions.flatMap((one) => decision(one, record.id)),
    ),
    ...section('Files', files(home, record)),
  ];
  const body = `${blocks.join('\n\n')}\n`;
  const closing = { ended: state.endedAt ?? '', checksum: checksumOf(body) };
  return renderFrontMatter({ ...fields, ...(project && { project }), ...closing }) + body;
}

const checksumOf = (body: string) => digest(body.replaceAll('\r\n', '\n').trim());

/** Whether someone has changed the report's text since Tarmac wrote it. */
export const wasEdited = ({ fields, body }: VaultDocument): boolean => fields.checksum !== checksumOf(body);

function outcome({ record, state }: Run): string[] {
  // A cancel gives its reason to the nodes that it stops, and that need be said only once.
  const failures = [...state.nodes]
    .filter(([, node]) => node.state === 'failed' && node.error !== state.error)
    .flatMap(([id, { error = '' }]) => [`**${inline(id)}** failed:`, codeBlock(cutOutput(error, record.id))]);
  if (state.status === 'failed' && failures.length > 0) return failures;
  if (state.error) return [inline(cutOutput(state.error, record.id)), ...failures];

  const { nodes } = record.workflow;
  const dependedOn = new Set(nodes.flatMap(({ depends_on = [] }) => depends_on));
  const results = nodes
    .map((node) => ({ node, output: state.nodes.get(node.id)?.output ?? '' }))
    .filter(({ node, output }) => !dependedOn.has(node.id) && output.trim());
  return results.flatMap(({ node, output }) => [
    ...(results.length > 1 ? [`### ${inline(node.id)}`] : []),
    (isAiNode(node) && !node.output_format ? quotation : codeBlock)(cutOutput(output, record.id)),
  ]);
}

function decision({ nodeId, kind, message, decision, text, revisable, final }: Decision, runId: string): string[] {
  const rejected = revisable && !final ? 'Changes requested' : 'Rejected';
  const verbs: Record<string, string> =
    kind === 'gate' ? { approve: 'Approved', reject: rejected } : { approve: 'Allowed', reject: 'Refused' };
  const verb = Object.hasOwn(verbs, decision) ? verbs[decision] : `Chose ${inline(decision)}`;
  const question = message.length > LONGEST_QUESTION ? `${message.slice(0, LONGEST_QUESTION)}…` : message;
  return [
    `**${verb}** at ${codeSpan(nodeId)}: ${inline(question)}`,
    ...(text.trim() ? [quotation(cutOutput(text, runId))] : []),
  ];
}

function files(home: Home, { id }: RunRecord): string[] {
  const { artifacts, own } = foldersOf(home, id);
  return [artifacts, own].flatMap((folder) => {
    const entries = unlessMissing(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
    const names = entries.map((entry) => entry.name + (entry.isDirectory() ? path.sep : '')).sort();
    const more = names.length > MOST_FILES ? [`- and ${names.length - MOST_FILES} more`] : [];
    return names.length > 0
      ? [
          `In ${codeSpan(folder)}:`,
          [...names.slice(0, MOST_FILES).map((name) => `- ${codeSpan(name)}`), ...more].join('\n'),
        ]
      : [];
  });
}
