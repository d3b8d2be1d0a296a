// Builders for vault files, and the real core on a throwaway vault with a fixed clock.
import { expect } from 'vitest';
import { createCore } from '../../src/main/core/index.ts';
import { openHome } from '../../src/main/platform/system/home.ts';
import { createVault } from '../../src/main/vault/index.ts';
import { outcomeText } from '../../src/shared/contracts/contract.ts';
import { findContract, type InputOf, type OperationName } from '../../src/shared/operations/index.ts';
import type { ActionGroups } from '../../src/shared/operations/vault/action-queries.ts';
import { sandbox } from '../support/sandbox.ts';

/** A Wednesday. */
export const TODAY = '2026-03-11';

export const RUN = '01JGZ8X5N3T7V9W2Y4A6B8C0DE';

export const HOME = '00k-next-actions/contexts/@home.md';
export const PHONE = '00k-next-actions/contexts/@phone.md';
export const WAITING = '00k-next-actions/@waiting.md';
export const INBOX = '00k-next-actions/inbox.md';
export const DONE = '00k-next-actions/completed.md';

export const lines = (...all: string[]) => all.map((line) => `${line}\n`).join('');

/** The first of `body` is line 5. */
export const list = (...body: string[]) => lines('---', 'title: List', 'last_reviewed: 2026-01-01', '---', ...body);

export const projectAt = (filename: string, folder = 'active', area = 'health') =>
  `10k-projects/${folder}/${area}/${filename}.md`;

const USUAL_FIELDS = ['type: standard', 'created: 2026-01-01', 'last_reviewed: 2026-01-01'];

export const project = (title: string, ...fields: string[]) =>
  lines('---', 'area: Health', `title: ${title}`, ...USUAL_FIELDS, ...fields, '---', '# Notes');

export type Files = Record<string, string | Uint8Array>;

export function openVault(files: Files = {}, env: Record<string, string> = {}) {
  const box = sandbox();
  box.vault.write({ [HOME]: list(), [PHONE]: list(), [DONE]: list(), ...files });
  const options = { home: openHome({ ...box.env, ...env }), clock: { now: () => new Date(`${TODAY}T12:00`) } };
  const core = createCore(options);

  function newClient(door: 'cli' | 'mcp' = 'cli') {
    const caller = { door };

    async function call<Name extends OperationName>(name: Name, input = {} as InputOf<Name>) {
      const output = await core.call(name, input, caller);
      // The registry trusts a feature to keep its contract, so the tests check that it does.
      findContract(name)?.output.parse(output);
      return output;
    }
    /** The result or the failure, as an MCP client reads it. */
    const text = async (name: OperationName, input: object = {}) =>
      outcomeText(findContract(name), await core.invoke(name, input, { caller }));

    /** The message of a call that must fail and change no file. */
    async function refusal(name: OperationName, input: object = {}) {
      const before = box.root.exists('vault') && box.vault.snapshot();
      const outcome = await core.invoke(name, input, { caller });
      expect(box.root.exists('vault') && box.vault.snapshot()).toEqual(before);
      if (outcome.ok) throw new Error(`${name} succeeded`);
      return outcome.error.message;
    }
    const actions = async (filters: InputOf<'list_actions'> = {}) =>
      ((await call('list_actions', { ...filters, group_by: 'flat' })) as ActionGroups).groups[0]!.actions;
    const texts = async (filters?: InputOf<'list_actions'>) => (await actions(filters)).map(({ text }) => text);
    const idOf = async (wanted: string) => (await actions()).find(({ text }) => text === wanted)!.id;
    const projects = async (filters: InputOf<'list_projects'> = {}) =>
      (await call('list_projects', { ...filters, group_by: 'flat' })).groups[0]!.projects;
    return { call, text, refusal, actions, texts, idOf, projects };
  }

  return { box, core, files: box.vault, options, feature: createVault(options), newClient, ...newClient() };
}

export type TestVault = ReturnType<typeof openVault>;
