import type { ParsedNode } from '../../../../shared/run/kinds/node.ts';
import { getOptions } from '../../../../shared/run/kinds/node.ts';
import type { NodeContext, NodeResult } from '../../engine/ports/node-runner.ts';
import { findResult } from '../../engine/run/result.ts';
import { getIterationVariables } from '../../engine/scheduling/node-scope.ts';
import { isBodyFinished } from '../../engine/scheduling/scheduler.ts';
import { findLastSession } from '../agent/sessions.ts';
import { decideAfterIteration, isLoopEndMet } from './iterations.ts';
import { stripSignals } from './until-signal.ts';

/** Works only between iterations. The body's nodes are the run's own, and the scheduler runs them while this one waits. */
export async function runLoopGroup(
  { loop_group: group }: ParsedNode<'loop_group'>,
  context: NodeContext,
): Promise<NodeResult> {
  const { vertex, progress, graph, log, emit } = context;
  const { body } = vertex;
  if (!body) throw new Error(`The group '${vertex.id}' has no body`);

  const { iteration = 0 } = progress;
  if (iteration > (progress.lastIteration?.iteration ?? 0)) {
    if (!isBodyFinished(body, graph, log.state)) return { kind: 'waiting', on: 'body' };
    const failures = body.members
      .map(({ id }) => ({ id, ...log.state.nodes.get(id) }))
      .filter(({ state }) => state === 'failed');
    if (failures.length > 0) {
      const error = failures.map(({ id, error }) => `'${id}' failed in iteration ${iteration}: ${error}`).join('\n');
      return { kind: 'failed', error, blocking: failures.some(({ blocking }) => blocking) || undefined };
    }
    const { vertex: source, output: answer } = findResult(body, log.state);
    const met = await isLoopEndMet(answer, group, context, getIterationVariables(progress, context.scope().variables));
    const output = source && getOptions(source.node).output_format ? answer : stripSignals(answer, group.until);
    await emit({
      type: 'loop_iteration_completed',
      data: { iteration, output, met, session: findLastSession(body, log.state) },
    });
  }

  const stop = progress.lastIteration && decideAfterIteration(progress.lastIteration, group, context);
  // The body's session stays in the group.
  if (stop) return stop.kind === 'completed' ? { kind: 'completed', output: stop.output } : stop;
  await emit({ type: 'loop_iteration_started', data: { iteration: iteration + 1 } });
  return { kind: 'waiting', on: 'body' };
}
