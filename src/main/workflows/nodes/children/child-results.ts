// Joins the results of a `workflow` node's children, once they have all ended.

import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getOptions } from '../../../../shared/run/kinds/node.ts';
import type { RunStatus } from '../../../../shared/run/view.ts';
import type { NodeResult } from '../../engine/ports/node-runner.ts';
import { findResult } from '../../engine/run/result.ts';
import type { Run } from '../../engine/run/run.ts';
import { getGraph } from '../../format/graph/graph.ts';
import { parseOutput } from '../../format/syntax/json.ts';

export interface ChildResult {
  runId: string;
  status: RunStatus;
  error: string;
  output: string;
  /** Whether the output is JSON by its node's `output_format`. */
  structured?: boolean;
}

export function toChildResult({ record, state }: Run): ChildResult {
  const { status, error = `The run was ${status}` } = state;
  const { vertex, output } = findResult(getGraph(record).top, state, record.workflow.returns);
  return {
    runId: record.id,
    status,
    error,
    output,
    structured: Boolean(vertex && getOptions(vertex.node).output_format),
  };
}

export function joinResults({ workflow, fan_out }: ParsedNode<'workflow'>, results: ChildResult[]): NodeResult {
  const [first, ...others] = results.filter(({ status }) => status !== 'completed');
  if (first && (!fan_out || fan_out.join === 'all_success')) {
    const more = others.length > 0 ? `, and ${others.length} more did not complete` : '';
    return {
      kind: 'failed',
      // The cause goes first, since each run above cuts this short.
      error: `${first.error}\nThe child run ${first.runId} (${workflow.trim()}) ended ${first.status}${more}.`,
    };
  }
  if (!fan_out) return { kind: 'completed', output: results[0]?.output ?? '' };
  const items = results.map(({ status, error, output, structured }) => {
    if (status !== 'completed') return { archon_failed: true, error, status };
    return structured ? (parseOutput(output) ?? output) : output;
  });
  return { kind: 'completed', output: JSON.stringify(items) };
}
