// Prisma's schema language has a statement to a line, and blocks that do not nest.

import { ParseError } from '../formats/parse-error.ts';
import type { OrmModel } from './model/parsed-source.ts';

interface Block {
  kind: string;
  name: string;
  line: number;
  statements: string[];
}

interface PrismaSchema {
  provider?: string;
  /** A field whose type is a model is still among the columns, since that model may be in another file. */
  models: OrmModel[];
}

function parseBlocks(text: string): Block[] {
  const code = text.replace(
    /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g,
    (all, string) => string ?? all.replace(/[^\n]/g, ''),
  );
  const blocks: Block[] = [];
  let openBlock: Block | undefined;
  for (const [index, untrimmed] of code.split('\n').entries()) {
    const [, kind, name, rest] = (!openBlock && /^\s*(\w+)\s+(\w+)\s*\{(.*)/.exec(untrimmed)) || [];
    if (kind && name) {
      openBlock = { kind, name, line: index + 1, statements: [] };
      blocks.push(openBlock);
    }
    const line = (rest ?? untrimmed).trim();
    if (line && !openBlock) throw new ParseError(index + 1);
    openBlock?.statements.push(line);
    if (line.endsWith('}')) openBlock = undefined;
  }
  if (openBlock) throw new ParseError(openBlock.line);
  return blocks;
}

function parseModel({ name: model, line, statements }: Block): OrmModel {
  const settings = statements.filter((statement) => statement.startsWith('@@')).join('\n');
  const getMappedName = (attributes: string) => /@map\(\s*(?:name:\s*)?"([^"]+)"/.exec(attributes)?.[1];
  const keys = new Set(/@@id\([^[@]*\[([^\]]*)/.exec(settings)?.[1]?.match(/\w+/g));
  const columns = statements.flatMap((statement) => {
    const [, name, type, optional, attributes = ''] = /^(\w+)\s+(\w+(?:\[\])?)(\??)(.*)/.exec(statement) ?? [];
    if (!name || !type) return [];
    const primary_key = /@id\b/.test(attributes.replace(/"[^"]*"/g, '')) || keys.has(name);
    return [{ name: getMappedName(attributes) ?? name, type, nullable: optional === '?', primary_key }];
  });
  return {
    name: getMappedName(settings) ?? model,
    model,
    type: 'table',
    orm: 'prisma',
    line,
    columns,
    relationships: [],
  };
}

export function readPrisma(text: string): PrismaSchema {
  const blocks = parseBlocks(text);
  const source = blocks.find(({ kind }) => kind === 'datasource')?.statements.join('\n');
  return {
    provider: /^provider\s*=\s*"(\w+)"/m.exec(source ?? '')?.[1],
    models: blocks.filter(({ kind }) => kind === 'model').map(parseModel),
  };
}
