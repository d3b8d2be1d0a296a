import { tally } from '../../lists.ts';
import type { Source } from '../source.ts';
import { componentsOf } from './components.ts';
import { endpointsOf } from './endpoints.ts';
import { envOf } from './env.ts';
import { exportsOf, topLevelDeclarations } from './exports.ts';
import { importsOf } from './imports.ts';
import { knexMigrationOf } from './knex.ts';
import { modelsOf } from './models.ts';
import { styleCasesOf } from './style.ts';
import { nameOf, Syntax } from './syntax.ts';

const COUNTED_CALLS = new Set(['useState', 'useReducer', 'useContext', 'fetch', 'require']);

function habitsOf(syntax: Syntax): Source['habits'] {
  const functions = syntax.all('FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression');
  const calls = syntax.all('CallExpression').map(({ callee }) => nameOf(callee) ?? '');
  return {
    ...Object.fromEntries(tally(calls.filter((name) => COUNTED_CALLS.has(name)))),
    async: functions.filter((fn) => fn.async).length,
    class: syntax.all('ClassDeclaration').length,
    import: syntax.all('ImportDeclaration').length,
  };
}

export function readJavaScript(text: string, file: string): Source {
  const syntax = new Syntax(text, file);
  const imports = importsOf(syntax);
  const declared = topLevelDeclarations(syntax);
  return {
    imports: imports.specifiers,
    ...exportsOf(syntax, imports, declared),
    env: envOf(syntax, imports),
    components: componentsOf(syntax, declared),
    elements: tally(syntax.all('JSXOpeningElement').flatMap(({ name }) => nameOf(name) ?? [])),
    endpoints: endpointsOf(syntax, imports),
    models: modelsOf(syntax, imports),
    migration: knexMigrationOf(syntax),
    cases: styleCasesOf(syntax),
    habits: habitsOf(syntax),
  };
}
