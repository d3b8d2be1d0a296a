// The real core on a throwaway vault, with a clock that the test sets.
import { fromMarkdown } from 'mdast-util-from-markdown';
import { onTestFinished } from 'vitest';
import { createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { addDays } from '../../src/shared/days.ts';
import { type Ask, findContract, type InputOf } from '../../src/shared/operations/index.ts';
import { workflowBox } from '../support/workflows.ts';
import { DONE, type Files, HOME, list, PHONE, TODAY, WAITING } from '../vault/support.ts';

export const day = (offset: number) => addDays(TODAY, offset);

export function desk(files: Files = {}, replies: object[] = []) {
  const box = workflowBox(replies);
  box.vault.write({ [HOME]: list(), [PHONE]: list(), [WAITING]: list(), [DONE]: list(), ...files });
  const clock = { at: new Date(`${TODAY}T12:00`), now: () => clock.at };
  const caller = { door: 'cli' } as const;

  function open() {
    const core = createCore({ home: openHome(box.env), clock });
    onTestFinished(() => core.close());
    const call: Ask = async (name, input) => {
      const output = await core.call(name, input, caller);
      findContract(name)?.output.parse(output);
      return output;
    };
    return { core, call };
  }
  const { core, call } = open();

  const brief = async (kind: InputOf<'get_brief'>['kind'], more = {}) =>
    (await call('get_brief', { kind, ...more })).markdown;
  const stopped = async (run_id: string) => {
    await core.idle();
    return call('get_run', { run_id, wait_seconds: 50 });
  };
  async function handOff(query: string, workflow: string, more = {}) {
    const [match] = (await call('search_actions', { query })).matches;
    return stopped((await call('delegate_action', { id: match!.id, workflow, ...more })).runId);
  }
  return { ...box, clock, core, call, open, brief, stopped, handOff };
}

/** The lines of each `##` section, without their bullets. */
export const sectionsOf = (markdown: string): Record<string, string[]> =>
  Object.fromEntries(
    markdown
      .split(/^## /m)
      .slice(1)
      .map((part) => part.split('\n').filter(Boolean))
      .map(([heading, ...lines]) => [heading, lines.map((line) => line.replace(/^- /, ''))]),
  );

/** The kinds of node that a Markdown parser finds, with their counts. */
export function shapeOf(markdown: string): Record<string, number> {
  const counts: Record<string, number> = {};
  const walk = ({ type, children = [] }: { type: string; children?: never[] }) => {
    counts[type] = (counts[type] ?? 0) + 1;
    children.forEach(walk);
  };
  walk(fromMarkdown(markdown) as never);
  return counts;
}
