// The workflows that can be run in a folder. The folder's own are included only if it is trusted.

import path from 'node:path';
import { TarmacError } from '../../../shared/errors.ts';
import type { WorkflowList } from '../../../shared/operations/runs.ts';
import { asksPerson, type ParsedNode, parseNode } from '../../../shared/run/kinds/node.ts';
import { isTrusted } from '../../platform/config/folder-settings.ts';
import { expandTilde, type Home } from '../../platform/system/home.ts';
import {
  discoverLinked,
  discoverWorkflowFiles,
  type FoundWorkflow,
  getWorkflowFolders,
  type LinkedWorkflow,
  listDeclaredInputs,
  lookUpWorkflow,
  type ParsedWorkflow,
  requireWorkflow,
  resolveWorkingFolder,
  type SearchScope,
  toText,
  type WorkingFolder,
} from '../../workflows/index.ts';

/** Whether a node stops for a person: itself, or anywhere in its body or in the block that it includes. */
function asksPersonWithin(node: ParsedNode, blocks: LinkedWorkflow['blocks']): boolean {
  const body = node.kind === 'loop_group' ? node.loop_group : undefined;
  const block = node.kind === 'include' ? blocks?.find(([name]) => name === node.include.trim())?.[1] : undefined;
  const within = body ?? block?.workflow;
  return asksPerson(node) || Boolean(within?.nodes.some((inner) => asksPersonWithin(parseNode(inner), blocks)));
}

export class WorkflowCatalog {
  readonly scope: SearchScope;
  /** Undefined where a run would get a new empty folder. */
  readonly folder?: WorkingFolder;

  private constructor(scope: SearchScope, folder?: WorkingFolder) {
    this.scope = scope;
    this.folder = folder;
  }

  /** For a command that a person typed in a folder, which thereby trusts it. */
  static async forTerminal(home: Home, cwd: string): Promise<WorkflowCatalog> {
    const folder = await resolveWorkingFolder(cwd, home.env);
    return new WorkflowCatalog({ home, project: folder.path }, folder);
  }

  /** For the app and for MCP, where a cloned repository must not be able to bring its own shell code unasked. */
  static async forApp(home: Home, vault: string | undefined, cwd: string | undefined): Promise<WorkflowCatalog> {
    const folder =
      cwd === undefined ? undefined : await resolveWorkingFolder(requireAbsoluteFolder(home, cwd), home.env);
    return new WorkflowCatalog(
      { home, vault, project: folder && isTrusted(home, folder.path) ? folder.path : undefined },
      folder,
    );
  }

  list(): WorkflowList {
    const { named, invalid } = discoverLinked(this.scope);
    return {
      workflows: named.flatMap(({ name, source, workflow, blocks }: FoundWorkflow & LinkedWorkflow) => {
        if (!workflow) return [];
        const steps = workflow.nodes.map(parseNode).map((node) => ({
          id: node.id,
          kind: node.kind,
          asks: asksPersonWithin(node, blocks),
        }));
        const inputs = listDeclaredInputs(workflow).map((input) => ({
          ...input,
          default: input.default === undefined ? undefined : toText(input.default),
        }));
        return { name, description: workflow.description, source, steps, inputs };
      }),
      errors: invalid.map(({ file, errors }) => ({ file, error: errors.join('\n') })),
    };
  }

  /** The workflow called `name` or, without a name, every workflow file. */
  select(name?: string): ParsedWorkflow[] {
    if (name !== undefined) return [this.find(name)];
    const { named, invalid } = discoverWorkflowFiles(getWorkflowFolders(this.scope));
    return [...new Set([...named, ...invalid])];
  }

  find(name: string): FoundWorkflow {
    const folders = getWorkflowFolders(this.scope);
    if (
      this.#untrustedFolders.length > 0 &&
      !lookUpWorkflow(name, folders) &&
      lookUpWorkflow(name, this.#untrustedFolders)
    ) {
      const folder = this.folder?.path;
      throw new TarmacError(
        'permission_denied',
        `'${name}' belongs to ${folder}, which is not trusted. A person can allow it with: tarmac trust ${folder}`,
      );
    }
    return requireWorkflow(name, folders);
  }

  get hasUntrustedWorkflows(): boolean {
    const { named, invalid } = discoverWorkflowFiles(this.#untrustedFolders);
    return [...named, ...invalid].some(({ source }) => source === 'project');
  }

  get #untrustedFolders() {
    if (this.scope.project || !this.folder) return [];
    return getWorkflowFolders({ home: this.scope.home, project: this.folder.path }).filter(
      ({ source }) => source === 'project',
    );
  }
}

/** A call may be answered by the app, whose current folder is not the caller's. */
export function requireAbsoluteFolder(home: Home, written: string): string {
  const folder = expandTilde(written, home.user);
  if (!path.isAbsolute(folder))
    throw new TarmacError('invalid_input', `The folder '${written}' must be an absolute path`);
  return folder;
}
