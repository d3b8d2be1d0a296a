import { lazy } from '../../../platform/async/lazy.ts';
import { loadOxcParser } from '../../../platform/system/heavy-packages.ts';
import { countOccurrences } from '../../data/sorting.ts';
import type { ParsedSource } from '../model/parsed-source.ts';
import { findComponents } from './components.ts';
import { findEndpoints } from './endpoints.ts';
import { findEnvVariables } from './env.ts';
import { findExports, listTopLevelDeclarations } from './exports.ts';
import { findImports } from './imports.ts';
import { findKnexMigration } from './knex.ts';
import { findModels } from './models.ts';
import { findStyleCases } from './style-cases.ts';
import { getName, SyntaxTree } from './syntax.ts';

const COUNTED_CALLS = new Set(['useState', 'useReducer', 'useContext', 'fetch', 'require']);

function countConstructs(syntax: SyntaxTree): ParsedSource['constructCounts'] {
  const functions = syntax.findAll('FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression');
  const calls = syntax.findAll('CallExpression').map(({ callee }) => getName(callee) ?? '');
  return {
    ...Object.fromEntries(countOccurrences(calls.filter((name) => COUNTED_CALLS.has(name)))),
    async: functions.filter((fn) => fn.async).length,
    class: syntax.findAll('ClassDeclaration').length,
    import: syntax.findAll('ImportDeclaration').length,
  };
}

// oxc is a native module. If it is missing on this platform, the other parsers must still work.
const getOxc = lazy(loadOxcParser);

export async function readJavaScript(text: string, file: string): Promise<ParsedSource> {
  const syntax = new SyntaxTree(await getOxc(), text, file);
  const imports = findImports(syntax);
  const declared = listTopLevelDeclarations(syntax);
  return {
    imports: imports.specifiers,
    ...findExports(syntax, imports, declared),
    env: findEnvVariables(syntax, imports),
    components: findComponents(syntax, declared),
    elements: countOccurrences(syntax.findAll('JSXOpeningElement').flatMap(({ name }) => getName(name) ?? [])),
    endpoints: findEndpoints(syntax, imports),
    models: findModels(syntax, imports),
    migration: findKnexMigration(syntax),
    styleCases: findStyleCases(syntax),
    constructCounts: countConstructs(syntax),
  };
}
