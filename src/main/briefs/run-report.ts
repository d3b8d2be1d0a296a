import os from 'node:os';
import { sum } from '../../shared/collections.ts';
import { localDay } from '../../shared/days.ts';
import { codeBlock, codeSpan, escapeInline, section } from '../../shared/markdown.ts';
import { describeIgnored } from '../../shared/operations/landing.ts';
import type { Usage } from '../../shared/run/agent-use.ts';
import { type ChangedFile, summarizeChanges } from '../../shared/run/changes.ts';
import { formatStepDuration } from '../../shared/run/duration.ts';
import type { ParsedNode } from '../../shared/run/kinds/node.ts';
import { getOptions, isAiNode } from '../../shared/run/kinds/node.ts';
import type { Decision } from '../../shared/run/state.ts';
import { runTitle } from '../../shared/run/title.ts';
import { type ChildWork, type RunResults, type Runs, readRunResults, truncateOutput } from '../runs/index.ts';
import { filenameFromTitle } from '../vault/index.ts';
import { getGraph, type Run, type RunRecord } from '../workflows/index.ts';
import { withChecksum } from './checksum.ts';
import { blockQuote, markdownTable } from './markdown.ts';
import { REPORTS_FOLDER } from './reports.ts';

/** In characters, which may take four bytes each of a file name's 255. */
const MAX_NAME_LENGTH = 50;
const MAX_QUESTION_LENGTH = 200;
const MAX_LISTED = 50;

export const getReportTitle = ({ origin, workflow }: RunRecord) => runTitle({ origin, workflow: workflow.name });

/** Relative to the execution-system folder. It is built only from what never changes, so a resumed run keeps its one report. */
export function getReportPath(record: RunRecord): string {
  const name =
    [...filenameFromTitle(getReportTitle(record))].slice(0, MAX_NAME_LENGTH).join('').replace(/-$/, '') || 'run';
  const day = record.origin.action?.day ?? localDay(new Date(record.createdAt));
  return `${REPORTS_FOLDER}/${day}-${name}-${record.id.slice(-6).toLowerCase()}.md`;
}

/** `remark` says what became of the action, where that is not what the status would suggest. */
export async function renderRunReport(runs: Runs, run: Run, remark?: string): Promise<string> {
  const { record, state } = run;
  const title = getReportTitle(record);
  const results = await readRunResults(runs.home, run);
  const fields = {
    title,
    type: 'run-report',
    run: record.id,
    workflow: record.workflow.name,
    status: state.status,
    host: run.remoteMachine?.host ?? os.hostname(),
    project: record.origin.action?.project?.filename,
    ended: state.endedAt ?? '',
  };
  const blocks = [
    `# ${escapeInline(title)}`,
    ...(remark ? [remark] : []),
    ...section('Outcome', renderOutcome(run)),
    ...section('Warnings', renderBullets((record.warnings ?? []).map(escapeInline))),
    ...section('Steps', renderSteps(run)),
    ...section(
      'Decisions',
      state.decisions.flatMap((answer) => renderDecision(answer, record.id)),
    ),
    ...section('Changes', [...renderChanges(run, results), ...renderChildWork(await runs.listUnlandedChildWork(run))]),
    ...section(
      'Files',
      results.folders.flatMap(({ folder, names }) => [
        `In ${codeSpan(folder)}${describeHost(run)}:`,
        ...renderBullets(names.map(codeSpan)),
      ]),
    ),
  ];
  return withChecksum(fields, `${blocks.join('\n\n')}\n`);
}

function renderOutcome({ record, state }: Run): string[] {
  // A cancel gives its reason to the nodes that it stops, and that need be said only once.
  const failures = [...state.nodes]
    .filter(([, node]) => node.state === 'failed' && node.error !== state.error)
    .flatMap(([id, { error = '' }]) => [
      `**${escapeInline(id)}** failed:`,
      codeBlock(truncateOutput(error, record.id)),
    ]);
  if (state.status === 'failed' && failures.length > 0) return failures;
  if (state.error) return [escapeInline(truncateOutput(state.error, record.id)), ...failures];

  const { members } = getGraph(record).top;
  const dependedOn = new Set(members.flatMap(({ dependsOn }) => dependsOn));
  const results = members
    .map(({ id, node }) => ({ id, node, output: state.nodes.get(id)?.output ?? '' }))
    .filter(({ id, output }) => !dependedOn.has(id) && output.trim());
  return results.flatMap(({ id, node, output }) => [
    ...(results.length > 1 ? [`### ${escapeInline(id)}`] : []),
    (isProse(node) ? blockQuote : codeBlock)(truncateOutput(output, record.id)),
  ]);
}

const isProse = (node: ParsedNode) =>
  node.output_type === 'markdown' || (isAiNode(node) && !getOptions(node).output_format);

const USAGE_COLUMNS = [
  { heading: 'Tokens', key: 'tokens', written: (tokens: number) => tokens.toLocaleString('en') },
  { heading: 'Cost', key: 'costUsd', written: (usd: number) => `USD ${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}` },
] as const;

/** What no agent reported is unknown, so it is left blank, or its column out. */
function renderSteps({ state }: Run): string[] {
  const nodes = [...state.nodes];
  const reported = (key: keyof Usage) => nodes.flatMap(([, { usage }]) => usage?.[key] ?? []);
  const columns = USAGE_COLUMNS.filter(({ key }) => reported(key).length > 0);
  const cells = (read: (key: keyof Usage) => number | undefined) =>
    columns.map(({ key, written }) => {
      const value = read(key);
      return value === undefined ? '' : written(value);
    });
  const rows = nodes.map(([id, node]) => [
    id,
    node.state,
    formatStepDuration(node) ?? '',
    ...cells((key) => node.usage?.[key]),
  ]);
  const totals = cells((key) => sum(reported(key)));
  if (columns.some(({ key }) => reported(key).length > 1)) rows.push(['In all', '', '', ...totals]);
  return [markdownTable(['Step', 'State', 'Took', ...columns.map(({ heading }) => heading)], rows)];
}

function renderBullets(items: string[], total = items.length): string[] {
  const more = total > MAX_LISTED ? [`and ${(total - MAX_LISTED).toLocaleString('en')} more`] : [];
  return items.length > 0 ? [[...items.slice(0, MAX_LISTED), ...more].map((item) => `- ${item}`).join('\n')] : [];
}

function describeChangedFile({ path: file, oldPath, status, additions, deletions, omitted }: ChangedFile): string {
  const size =
    omitted === 'on_request' || !omitted
      ? `+${additions} −${deletions}`
      : omitted === 'binary'
        ? 'binary'
        : 'very large';
  return `${codeSpan(file)}: ${oldPath ? `renamed from ${codeSpan(oldPath)}` : status}, ${size}`;
}

const describeHost = ({ remoteMachine }: Run) => (remoteMachine ? ` on ${escapeInline(remoteMachine.host)}` : '');

function renderChanges(run: Run, { changes: found, changesProblem, ignored }: RunResults): string[] {
  const { id, cwd, worktree } = run.record;
  const where = worktree
    ? `On the branch ${codeSpan(worktree.branch)} of ${codeSpan(worktree.checkout)}${describeHost(run)}`
    : `In ${codeSpan(cwd)}${describeHost(run)}, counting any uncommitted work of your own`;
  if (changesProblem) return [`${where}. The changes could not be read: ${escapeInline(changesProblem)}`];
  if (ignored)
    return [
      `${where}: nothing to merge, but ${escapeInline(describeIgnored(ignored))}. Copy what you want from ${codeSpan(cwd)} before a cleanup.`,
    ];
  if (!found?.fileCount) return found && worktree ? [`${where}: no file changed.`] : [];
  const commands = ['diff', 'merge', 'discard'].map((verb) => codeSpan(`tarmac workflow ${verb} ${id}`));
  return [
    `${where}: ${summarizeChanges(found)}.`,
    ...renderBullets(found.files.map(describeChangedFile), found.fileCount),
    ...(worktree && !run.state.landed
      ? [`Read it with ${commands[0]}, then ${commands[1]} or ${commands[2]}${describeHost(run)}.`]
      : []),
  ];
}

function renderChildWork(children: ChildWork[]): string[] {
  if (children.length === 0) return [];
  const line = ({ run, branch }: ChildWork) =>
    `${codeSpan(branch)}${describeHost(run)}, from ${escapeInline(run.record.workflow.name)}: ${codeSpan(`tarmac workflow diff ${run.record.id}`)}`;
  return [
    'Child runs left work on branches of their own, each to be merged or discarded by itself:',
    ...renderBullets(children.map(line)),
  ];
}

function renderDecision(
  { nodeId, kind, message, decision, text, revisable, final }: Decision,
  runId: string,
): string[] {
  const rejected = revisable && !final ? 'Changes requested' : 'Rejected';
  const verbs: Record<string, string> =
    kind === 'gate' ? { approve: 'Approved', reject: rejected } : { approve: 'Allowed', reject: 'Refused' };
  const verb = Object.hasOwn(verbs, decision) ? verbs[decision] : `Chose ${escapeInline(decision)}`;
  const question = message.length > MAX_QUESTION_LENGTH ? `${message.slice(0, MAX_QUESTION_LENGTH)}…` : message;
  return [
    `**${verb}** at ${codeSpan(nodeId)}: ${escapeInline(question)}`,
    ...(text.trim() ? [blockQuote(truncateOutput(text, runId))] : []),
  ];
}
