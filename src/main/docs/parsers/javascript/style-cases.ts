// Finds the places in JavaScript and JSX where a style rule applies.
import type { Node } from 'oxc-parser';
import { redactSecretSettings } from '../../text/redact.ts';
import { dropIgnoredCases, HEX_COLOR, type StyleCase } from '../model/parsed-source.ts';
import {
  getName,
  getProperties,
  getString,
  type MaybeNode,
  type NodeOfType,
  type SyntaxTree,
  unwrapExpression,
} from './syntax.ts';

type Element = NodeOfType<'JSXElement'>;
type CaseAtOffset = Omit<StyleCase, 'line'> & { offset: number };

const WHOLE_COLOR = new RegExp(`^${HEX_COLOR}$`, 'i');
const TAILWIND_COLOR = new RegExp(`(?<=\\w-\\[)${HEX_COLOR}(?=\\])`, 'gi');
const COLOR_NAMES = /color|background|border|fill|stroke/i;
const LABEL_ATTRIBUTES = ['aria-label', 'aria-labelledby', 'title'];

const getTag = ({ openingElement: { name } }: Element) =>
  name.type === 'JSXMemberExpression' ? `.${name.property.name}` : (getName(name) ?? '');

const findAttribute = ({ openingElement }: Element, name: string) =>
  openingElement.attributes.find((attribute): attribute is NodeOfType<'JSXAttribute'> => getName(attribute) === name);

const hasAnyAttribute = (element: Element, names: string[]) => names.some((name) => findAttribute(element, name));

const isLabelled = (element: Element) =>
  hasAnyAttribute(element, LABEL_ATTRIBUTES) ||
  element.openingElement.attributes.some(({ type }) => type === 'JSXSpreadAttribute');

const isBlank = (child: Node) =>
  child.type === 'JSXText' ? !child.value.trim() : unwrapExpression(child)?.type === 'JSXEmptyExpression';

function isUnlabelledIcon(node: Node): boolean {
  const child = unwrapExpression(node);
  if (child?.type !== 'JSXElement' || !/^svg$|Icon$/.test(getTag(child))) return false;
  return (
    !isLabelled(child) && !child.children.some((inner) => inner.type === 'JSXElement' && getTag(inner) === 'title')
  );
}

const isHidden = (element: Element) =>
  findAttribute(element, 'hidden')?.value === null ||
  getString(getProperties(findAttribute(element, 'style')?.value).get('display')) === 'none';

const hasAccessibleName = (element: Element) =>
  isLabelled(element) ||
  hasAnyAttribute(element, ['children', 'dangerouslySetInnerHTML']) ||
  !element.children.every((child) => isBlank(child) || isUnlabelledIcon(child));

function findElementCases(element: Element): CaseAtOffset[] {
  const tag = getTag(element);
  const offset = element.start;
  const literalCases = (name: string, rule: StyleCase['rule']): CaseAtOffset[] => {
    const node = unwrapExpression(findAttribute(element, name)?.value);
    const value = getString(node);
    return node && value?.trim() ? [{ rule, value, offset: node.start }] : [];
  };
  const accessibleNameCase = (): CaseAtOffset => ({
    rule: 'missing_aria_label',
    value: `<${tag}>`,
    isFollowed: hasAccessibleName(element) || isHidden(element),
    offset,
  });

  if (tag === 'Button')
    return [
      ...literalCases('size', 'non_standard_button_size'),
      ...literalCases('variant', 'non_standard_button_variant'),
    ];
  if (tag === 'Link') return [{ rule: 'inconsistent_navigation', value: '<Link>', isFollowed: true, offset }];
  if (tag === 'button') return [accessibleNameCase()];
  if (tag !== 'a' || !findAttribute(element, 'href')) return [];
  const reloads = literalCases('href', 'inconsistent_navigation')
    .filter(({ value }) => /^\/(?!\/)/.test(value) && !hasAnyAttribute(element, ['target', 'download']))
    .map((found) => ({ ...found, value: redactSecretSettings(found.value), isFollowed: false }));
  return [accessibleNameCase(), ...reloads];
}

/** The name of the property or attribute whose whole value `node` is. */
function getOwningKey(node: Node): string | undefined {
  let parent: MaybeNode = node.parent;
  while (parent && unwrapExpression(parent) === node) parent = parent.parent;
  switch (parent?.type) {
    case 'AssignmentExpression':
      return parent.left.type === 'MemberExpression' ? getName(parent.left) : undefined;
    case 'Property':
    case 'PropertyDefinition':
    case 'JSXAttribute':
      return unwrapExpression(parent.value) === node ? getName(parent) : undefined;
    default:
      return undefined;
  }
}

function findColorCases(syntax: SyntaxTree): CaseAtOffset[] {
  const rule = 'non_standard_color';
  const whole = syntax.findAll('Literal', 'TemplateLiteral').flatMap((node): CaseAtOffset[] => {
    const value = getString(node) ?? '';
    return WHOLE_COLOR.test(value) && COLOR_NAMES.test(getOwningKey(node) ?? '')
      ? [{ rule, value, offset: node.start }]
      : [];
  });
  const strings = syntax.text.includes('-[#') ? syntax.findAll('Literal', 'TemplateElement') : [];
  const classes = strings.flatMap((node) =>
    [...syntax.getText(node).matchAll(TAILWIND_COLOR)].map(
      ({ 0: value, index }): CaseAtOffset => ({ rule, value, offset: node.start + index }),
    ),
  );
  return [...whole, ...classes];
}

export function findStyleCases(syntax: SyntaxTree): StyleCase[] {
  const catches = syntax.findAll('CatchClause').map(({ start, body }): CaseAtOffset => {
    // Braces around more than white space hold a statement or a comment.
    const isFollowed = !/^\{[\s;]*\}$/.test(syntax.getText(body));
    return { rule: 'empty_catch', value: 'catch {}', isFollowed, offset: start };
  });
  const found = [...syntax.findAll('JSXElement').flatMap(findElementCases), ...findColorCases(syntax), ...catches];
  const comments = syntax.text.includes('tarmac-ignore') ? syntax.comments : [];
  return dropIgnoredCases(
    found.sort((a, b) => a.offset - b.offset).map(({ offset, ...rest }) => ({ ...rest, line: syntax.lineAt(offset) })),
    comments.map(({ value, start }) => ({ text: value, line: syntax.lineAt(start) })),
  );
}
