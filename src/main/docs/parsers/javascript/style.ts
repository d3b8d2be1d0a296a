// Where the rules of the standards apply in JavaScript and JSX.
import type { Node } from 'oxc-parser';
import { withoutSecretSettings } from '../../secrets.ts';
import { HEX_COLOR, type StyleCase, unsilenced } from '../source.ts';
import { bare, type Maybe, type NodeOf, nameOf, propertiesOf, type Syntax, stringOf } from './syntax.ts';

type Element = NodeOf<'JSXElement'>;
type Found = Omit<StyleCase, 'line'> & { at: number };

const WHOLE_COLOR = new RegExp(`^${HEX_COLOR}$`, 'i');
const TAILWIND_COLOR = new RegExp(`(?<=\\w-\\[)${HEX_COLOR}(?=\\])`, 'gi');
const COLOR_NAMES = /color|background|border|fill|stroke/i;
const LABELS = ['aria-label', 'aria-labelledby', 'title'];

const tagOf = ({ openingElement: { name } }: Element) =>
  name.type === 'JSXMemberExpression' ? `.${name.property.name}` : (nameOf(name) ?? '');

const attribute = ({ openingElement }: Element, name: string) =>
  openingElement.attributes.find((each): each is NodeOf<'JSXAttribute'> => nameOf(each) === name);

const hasAny = (element: Element, names: string[]) => names.some((name) => attribute(element, name));

const isLabelled = (element: Element) =>
  hasAny(element, LABELS) || element.openingElement.attributes.some(({ type }) => type === 'JSXSpreadAttribute');

const isBlank = (child: Node) =>
  child.type === 'JSXText' ? !child.value.trim() : bare(child)?.type === 'JSXEmptyExpression';

function isMuteIcon(given: Node): boolean {
  const child = bare(given);
  if (child?.type !== 'JSXElement' || !/^svg$|Icon$/.test(tagOf(child))) return false;
  return !isLabelled(child) && !child.children.some((inner) => inner.type === 'JSXElement' && tagOf(inner) === 'title');
}

const isHidden = (element: Element) =>
  attribute(element, 'hidden')?.value === null ||
  stringOf(propertiesOf(attribute(element, 'style')?.value).get('display')) === 'none';

const hasName = (element: Element) =>
  isLabelled(element) ||
  hasAny(element, ['children', 'dangerouslySetInnerHTML']) ||
  !element.children.every((child) => isBlank(child) || isMuteIcon(child));

function elementCases(element: Element): Found[] {
  const tag = tagOf(element);
  const at = element.start;
  const literal = (name: string, rule: StyleCase['rule']): Found[] => {
    const node = bare(attribute(element, name)?.value);
    const value = stringOf(node);
    return node && value?.trim() ? [{ rule, value, at: node.start }] : [];
  };
  const naming = (): Found => ({
    rule: 'missing_aria_label',
    value: `<${tag}>`,
    follows: hasName(element) || isHidden(element),
    at,
  });

  if (tag === 'Button')
    return [...literal('size', 'non_standard_button_size'), ...literal('variant', 'non_standard_button_variant')];
  if (tag === 'Link') return [{ rule: 'inconsistent_navigation', value: '<Link>', follows: true, at }];
  if (tag === 'button') return [naming()];
  if (tag !== 'a' || !attribute(element, 'href')) return [];
  const reloads = literal('href', 'inconsistent_navigation')
    .filter(({ value }) => /^\/(?!\/)/.test(value) && !hasAny(element, ['target', 'download']))
    .map((found) => ({ ...found, value: withoutSecretSettings(found.value), follows: false }));
  return [naming(), ...reloads];
}

/** The name of the property or attribute whose whole value `node` is. */
function keyOf(node: Node): string | undefined {
  let holder: Maybe = node.parent;
  while (holder && bare(holder) === node) holder = holder.parent;
  switch (holder?.type) {
    case 'AssignmentExpression':
      return holder.left.type === 'MemberExpression' ? nameOf(holder.left) : undefined;
    case 'Property':
    case 'PropertyDefinition':
    case 'JSXAttribute':
      return bare(holder.value) === node ? nameOf(holder) : undefined;
    default:
      return undefined;
  }
}

function colorCases(syntax: Syntax): Found[] {
  const rule = 'non_standard_color';
  const whole = syntax.all('Literal', 'TemplateLiteral').flatMap((node): Found[] => {
    const value = stringOf(node) ?? '';
    return WHOLE_COLOR.test(value) && COLOR_NAMES.test(keyOf(node) ?? '') ? [{ rule, value, at: node.start }] : [];
  });
  const strings = syntax.text.includes('-[#') ? syntax.all('Literal', 'TemplateElement') : [];
  const classes = strings.flatMap((node) =>
    [...syntax.source(node).matchAll(TAILWIND_COLOR)].map(
      ({ 0: value, index }): Found => ({ rule, value, at: node.start + index }),
    ),
  );
  return [...whole, ...classes];
}

export function styleCasesOf(syntax: Syntax): StyleCase[] {
  const catches = syntax.all('CatchClause').map(({ start, body }): Found => {
    // Braces around more than white space hold a statement or a comment.
    const follows = !/^\{[\s;]*\}$/.test(syntax.source(body));
    return { rule: 'empty_catch', value: 'catch {}', follows, at: start };
  });
  const found = [...syntax.all('JSXElement').flatMap(elementCases), ...colorCases(syntax), ...catches];
  const comments = syntax.text.includes('tarmac-ignore') ? syntax.comments : [];
  return unsilenced(
    found.sort((a, b) => a.at - b.at).map(({ at, ...rest }) => ({ ...rest, line: syntax.lineAt(at) })),
    comments.map(({ value, start }) => ({ text: value, line: syntax.lineAt(start) })),
  );
}
