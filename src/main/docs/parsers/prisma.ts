// Prisma's schema language has a statement to a line, and blocks that do not nest.
import type { Model } from './source.ts';
import { Unparsable } from './unparsable.ts';

interface Block {
  kind: string;
  name: string;
  line: number;
  statements: string[];
}

interface PrismaSchema {
  provider?: string;
  /** A field whose type is a model is still among the columns, since that model may be in another file. */
  models: Model[];
}

function blocksOf(text: string): Block[] {
  const code = text.replace(
    /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g,
    (all, string) => string ?? all.replace(/[^\n]/g, ''),
  );
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [index, untrimmed] of code.split('\n').entries()) {
    const [, kind, name, rest] = (!open && /^\s*(\w+)\s+(\w+)\s*\{(.*)/.exec(untrimmed)) || [];
    if (kind && name) {
      open = { kind, name, line: index + 1, statements: [] };
      blocks.push(open);
    }
    const line = (rest ?? untrimmed).trim();
    if (line && !open) throw new Unparsable(index + 1);
    open?.statements.push(line);
    if (line.endsWith('}')) open = undefined;
  }
  if (open) throw new Unparsable(open.line);
  return blocks;
}

function modelOf({ name: model, line, statements }: Block): Model {
  const settings = statements.filter((each) => each.startsWith('@@')).join('\n');
  const mapped = (attributes: string) => /@map\(\s*(?:name:\s*)?"([^"]+)"/.exec(attributes)?.[1];
  const keys = new Set(/@@id\([^[@]*\[([^\]]*)/.exec(settings)?.[1]?.match(/\w+/g));
  const columns = statements.flatMap((statement) => {
    const [, name, type, optional, attributes = ''] = /^(\w+)\s+(\w+(?:\[\])?)(\??)(.*)/.exec(statement) ?? [];
    if (!name || !type) return [];
    const primary_key = /@id\b/.test(attributes.replace(/"[^"]*"/g, '')) || keys.has(name);
    return [{ name: mapped(attributes) ?? name, type, nullable: optional === '?', primary_key }];
  });
  return { name: mapped(settings) ?? model, model, type: 'table', orm: 'prisma', line, columns, relationships: [] };
}

export function readPrisma(text: string): PrismaSchema {
  const blocks = blocksOf(text);
  const source = blocks.find(({ kind }) => kind === 'datasource')?.statements.join('\n');
  return {
    provider: /^provider\s*=\s*"(\w+)"/m.exec(source ?? '')?.[1],
    models: blocks.filter(({ kind }) => kind === 'model').map(modelOf),
  };
}
