// An MCP client that adds, edits, ticks and hands off actions, and starts its server again when that dies.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { diceFor } from './dice.mjs';
import { nextErrand } from './errands.mjs';

async function carryOut(ledger, call, errand) {
  const { kind, task, mark, context, project, workflow } = errand;
  if (kind === 'add')
    return ledger.ask(errand, () => call('add_action', { text: `Do ${task}: soon`, context, project }));
  const found = await call('search_actions', { query: `${task}:` });
  if (found && !found.ok) ledger.surprises.push(`A search failed: ${found.text}`);
  const [match] = found?.ok ? JSON.parse(found.text).matches : [];
  if (match?.state !== 'next') return;
  const { id, action_text: text } = match;
  if (kind === 'tick') return ledger.ask(errand, () => call('complete_action', { id }));
  if (kind === 'edit') return ledger.ask(errand, () => call('update_action', { id, text: `${text} ${mark}`, context }));
  return ledger.ask(errand, () => call('delegate_action', { id, workflow }));
}

/** A lone client's server is never killed, and its own vault config makes it do all its work itself. */
export async function client(soak, name, signal, { isLone = false } = {}) {
  const { seed, home, ledger, processes } = soak;
  const dice = diceFor(seed, name);
  const env = isLone ? { EXECUTION_SYSTEM_MCP_CONFIG: home.config } : {};

  while (!signal.aborted) {
    const { child, ended } = processes.start('client', ['mcp'], { isMortal: !isLone, env });
    const mcp = new Client({ name, version: '1' });
    child.stdout.once('close', () => void mcp.close());
    const unlessDead = (error) => void (mcp.transport && ledger.surprises.push(`${name}: ${error.message}`));
    const call = (tool, input) =>
      mcp
        .callTool({ name: tool, arguments: input })
        .then(({ isError, content }) => ({ ok: !isError, text: content[0].text }), unlessDead);

    await Promise.race([mcp.connect(new StdioServerTransport(child.stdout, child.stdin)).catch(unlessDead), ended]);
    if (isLone) processes.steady.set(name, child);
    while ((await dice.pause(50, 400, signal)) && mcp.transport) {
      await carryOut(ledger, call, nextErrand(soak, dice));
      if (mcp.transport && dice.chance(0.02)) await call('get_brief', { kind: 'daily' });
      if (mcp.transport && dice.chance(0.05)) await ledger.ask({ kind: 'sweep' }, () => call('sweep_completed', {}));
    }
    child.stdin.end();
    await ended;
  }
}
