// Writes docs/tools.md from the contracts. `npm run docs:tools` saves it.
import { z } from 'zod';
import { type Contract, TOOLSETS } from '../../src/shared/contracts/contract.ts';

type Schema = z.core.JSONSchema.BaseSchema;

const INTRODUCTION = `# Tools

<!-- Generated from the contracts in src/shared/operations by \`npm run docs:tools\`. Change those, not this page. -->

\`tarmac mcp\` offers these tools, and \`tarmac call TOOL '{"argument": "value"}'\` runs any one of them.
\`--toolsets\` chooses among the sections below, and \`--read-only\` keeps the tools that only read.
Arguments in **bold** are required. A date is \`YYYY-MM-DD\`.

A result is one text part. A failure sets \`isError\`; its text is \`{"error": "<reason>"}\` for a tool that returns
JSON, and a sentence for one that returns text. [The vault](vault.md) describes the files behind the vault's tools.
The \`docs\` toolset fails in a style of its own, which [Docs tools](docs-tools.md) describes with its results and files.
`;

const code = (value: unknown) => `\`${value}\``;
const alternatives = (schema: Schema) => (schema.anyOf ?? schema.oneOf) as Schema[] | undefined;

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.type === 'array') return `array of ${typeOf(schema.items as Schema)}`;
  if (schema.format === 'date') return 'date';
  return (alternatives(schema)?.map(typeOf) ?? [schema.type ?? 'any'].flat()).join(' or ');
}

function argumentTable({ input }: Contract): string[] {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input' });
  const rows = Object.entries(properties as Record<string, Schema>).map(([name, schema]) => {
    const cells = [
      required.includes(name) ? `**${code(name)}**` : code(name),
      typeOf(schema) + (schema.default === undefined ? '' : `; default ${code(JSON.stringify(schema.default))}`),
      schema.description ?? '',
    ];
    return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  });
  return rows.length > 0 ? [['| Argument | Type | Meaning |', '|---|---|---|', ...rows].join('\n')] : [];
}

function resultOf({ text, structured, output }: Contract): string {
  if (text) return structured ? 'text, and the same as `structuredContent`' : 'text';
  const schema = z.toJSONSchema(output, { unrepresentable: 'any' });
  const keys = new Set((alternatives(schema) ?? [schema]).flatMap(({ properties = {} }) => Object.keys(properties)));
  return keys.size > 0 ? `JSON with ${[...keys].map(code).join(', ')}` : 'JSON';
}

function entry(contract: Contract): string[] {
  const effect = contract.effect === 'read' ? 'Only reads' : contract.destructive ? 'Changes or removes' : 'Writes';
  return [
    `### ${code(contract.name)}`,
    contract.summary,
    ...argumentTable(contract),
    `${effect}. Returns ${resultOf(contract)}.`,
  ];
}

export function toolReference(contracts: readonly Contract[]): string {
  const section = (heading: string, members: Contract[], ...preface: string[]) =>
    members.length > 0 ? [`## ${heading}`, ...preface, ...members.flatMap(entry)] : [];
  const open = contracts.filter(({ access }) => access !== 'person');
  const parts = [
    ...TOOLSETS.flatMap((name) =>
      section(
        `Toolset ${code(name)}`,
        open.filter(({ toolset }) => toolset === name),
      ),
    ),
    ...section(
      'For a person only',
      contracts.filter(({ access }) => access === 'person'),
      'The window and `tarmac call` can use these. MCP clients and workflow runs cannot.',
    ),
  ];
  return `${INTRODUCTION}\n${parts.join('\n\n')}\n`;
}
