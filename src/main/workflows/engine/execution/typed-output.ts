// The uses of a node's output besides references: `output_type` and `outcome_field`.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../../../shared/errors.ts';
import { isObject } from '../../../../shared/objects.ts';
import type { NewEvent } from '../../../../shared/run/events.ts';
import { writeAtomically } from '../../../platform/files/atomic-file.ts';
import { safeFileName } from '../../../platform/files/digest.ts';
import { writeLongText } from '../../../platform/files/long-text.ts';
import { listEnclosingGroups } from '../../format/graph/graph.ts';
import { parseJson } from '../../format/syntax/json.ts';
import type { NodeContext } from '../ports/node-runner.ts';

/** For `output_type`. The work is done by now, so a file that cannot be written is only a warning. */
export async function saveTypedOutput(
  output: string,
  { vertex, log, workspace, deps, emit }: NodeContext,
): Promise<void> {
  const ownId = ({ id, level }: typeof vertex) => safeFileName(id.slice(level.group ? level.group.id.length + 1 : 0));
  const groups = listEnclosingGroups(vertex).map(
    (group) => `${ownId(group)}.${log.state.nodes.get(group.id)?.iteration}.`,
  );
  const stem = path.join(workspace.variables.ARTIFACTS_DIR ?? '', 'nodes', groups.join('') + ownId(vertex));
  const meta = {
    nodeId: vertex.id,
    outputType: vertex.node.output_type,
    runId: log.record.id,
    producedAt: deps.clock.now().toISOString(),
    size: Buffer.byteLength(output),
  };
  try {
    fs.mkdirSync(path.dirname(stem), { recursive: true });
    // The node completes only after this, so a file that a crash cut short is written again.
    await writeLongText(`${stem}.md`, output);
    await writeAtomically(`${stem}.meta.json`, `${JSON.stringify(meta, null, 2)}\n`);
  } catch (error) {
    await emit({ type: 'node_warning', data: { message: `output_type: ${messageOf(error)}` } });
  }
}

export function readJsonField(json: string, field: string): unknown {
  const value = parseJson(json);
  return isObject(value) ? value[field] : undefined;
}

/** For `outcome_field`. */
export function listOutcomeEvents(output: string, { vertex, graph, log }: NodeContext): NewEvent[] {
  const { returns = '', outcome_field } = log.record.workflow;
  if (!outcome_field || graph.top.names.own.get(returns) !== vertex) return [];
  return [
    {
      type: 'outcome_given',
      nodeId: vertex.id,
      data: { outcome: readJsonField(output, outcome_field) === true ? 'succeeded' : 'failed' },
    },
  ];
}
