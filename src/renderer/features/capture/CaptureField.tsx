import { CornerDownRight, Plus, X } from 'lucide-react';
import { type ChangeEvent, type KeyboardEvent, useId, useRef, useState } from 'react';
import type { VaultSnapshot } from '../../data/vault/items.ts';
import { findProject } from '../../data/vault/lookups.ts';
import { useVault } from '../../data/vault/use-vault.ts';
import { KeyCaps } from '../../ui/commands/CommandKeys.tsx';
import { Button } from '../../ui/controls/Button.tsx';
import { Problem } from '../../ui/feedback/Notice.tsx';
import { useToday } from '../../ui/time/dates.ts';
import {
  type CaptureDraft,
  draftToLine,
  isInSentence,
  saveDraft,
  useCaptureDialog,
  useCaptureDraft,
  withChip,
} from './draft.ts';
import { getSuggestions } from './suggestions.ts';
import './capture.css';
import { capitalize } from '../../../shared/format-text.ts';
import { INPUT_FIELD_KEYS } from '../../../shared/vault/fields.ts';
import { parseLine } from '../../../shared/vault/line.ts';
import { createLineContext } from '../../../shared/vault/steps.ts';
import type { Token } from '../../../shared/vault/typed-line.ts';
import { expandShorthand, readToken, splitTypedLine, writeToken } from '../../../shared/vault/typed-line.ts';
import { formatListName } from '../../data/vault/lookups.ts';
import { FIELD_CONTROLS } from '../vault/field-controls.tsx';

const LAST_WORD = /\S*$/;

function formatChip({ kind, value }: Token, vault: VaultSnapshot, today: string): string {
  if (kind === 'context') return formatListName(value);
  if (kind === 'project') return findProject(vault, value)?.title ?? value;
  const { describe, describeBriefly = describe } = FIELD_CONTROLS[kind];
  return capitalize(describeBriefly(value, today));
}

function describeDestination(draft: CaptureDraft, vault: VaultSnapshot, today: string): string {
  const [line, lineContext] = [draftToLine(draft), createLineContext(vault, today)];
  const { context, project } = splitTypedLine(line, lineContext);
  const fields = parseLine(expandShorthand(line, today), lineContext.isProject);
  const parts = [
    context ? formatListName(context) : 'Inbox',
    project && findProject(vault, project)?.title,
    ...INPUT_FIELD_KEYS.map((key) => fields[key] && FIELD_CONTROLS[key].describe(fields[key], today)),
  ];
  return parts.filter(Boolean).join(' · ');
}

/**
 * `onEnter` is called as the save begins, with a promise of whether it succeeds. Shift+Enter saves without
 * calling it.
 */
export function CaptureField({ onEnter }: { onEnter(saved: Promise<boolean>): void }) {
  const draft = useCaptureDraft();
  const { text, chips } = draft;
  const failure = useCaptureDialog((capture) => capture.failure);
  const vault = useVault();
  const today = useToday();
  const lineContext = createLineContext(vault, today);
  const field = useRef<HTMLInputElement>(null);
  const listId = useId();
  const [cursor, setCursor] = useState({ text, to: 0 });
  const word = LAST_WORD.exec(text)?.[0] ?? '';
  const suggestions = cursor.text === text && cursor.to < 0 ? [] : getSuggestions(word, vault, today);
  const active = cursor.text === text ? cursor.to : 0;

  function accept(token: Token): void {
    const after = text.replace(LAST_WORD, '');
    // The existing chip of this kind is also a word of the sentence, so it must not be replaced.
    if (chips.some((chip) => chip.kind === token.kind && isInSentence(chip, after)))
      useCaptureDraft.setState({ text: `${after}${writeToken(token)} ` });
    else useCaptureDraft.setState({ text: after, chips: withChip(chips, { ...token, after }) });
  }

  function onChange({ target: { value } }: ChangeEvent<HTMLInputElement>): void {
    const finished = value === `${text} ` && readToken(word, lineContext);
    if (finished) accept(finished);
    else useCaptureDraft.setState({ text: value });
  }

  function save(keepOpen: boolean): void {
    if (!splitTypedLine(text, lineContext).text) return;
    const saved = saveDraft();
    if (!keepOpen) onEnter(saved);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const suggested = suggestions[active]?.value;
    const isTypedInFull = suggested && readToken(word, lineContext)?.value === suggested.value;
    const step = { ArrowDown: 1, ArrowUp: suggestions.length - 1 }[key];
    if (event.nativeEvent.isComposing) return;
    if (suggested && ((key === 'Tab' && !shiftKey) || (key === 'Enter' && !isTypedInFull))) accept(suggested);
    else if (suggested && step !== undefined) setCursor({ text, to: (active + step) % suggestions.length });
    else if (suggested && key === 'Escape') setCursor({ text, to: -1 });
    else if (key === 'Enter') save(shiftKey);
    else if (key === 'Backspace' && text === '') useCaptureDraft.setState({ chips: chips.slice(0, -1) });
    else return;
    event.preventDefault();
  }

  function removeChip(chip: Token): void {
    useCaptureDraft.setState({ chips: chips.filter((other) => other !== chip) });
    field.current?.focus();
  }

  return (
    <div className="capture">
      <div className="capture-field">
        <Plus className="tone-muted" />
        <input
          ref={field}
          className="bare-input"
          data-autofocus
          role="combobox"
          aria-label="Capture"
          aria-expanded={suggestions.length > 0}
          aria-controls={listId}
          aria-activedescendant={suggestions.length > 0 ? `${listId}-${active}` : undefined}
          aria-describedby={`${listId}-to`}
          autoComplete="off"
          placeholder="Capture, with @context, +project or due:fri"
          value={text}
          onChange={onChange}
          onKeyDown={onKeyDown}
        />
      </div>
      {chips.length > 0 && (
        <div className="capture-chips">
          {chips.map((chip) => (
            <Button key={chip.kind} variant="quiet" className="chip" title="Remove" onClick={() => removeChip(chip)}>
              <span className="clipped">{formatChip(chip, vault, today)}</span>
              <X size={12} />
            </Button>
          ))}
        </div>
      )}
      <div id={listId} role="listbox" aria-label="Suggestions" hidden={suggestions.length === 0}>
        {suggestions.map(({ value, title, detail, icon: Icon }, index) => (
          <div
            key={value.value}
            id={`${listId}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            onMouseDown={(event) => {
              event.preventDefault();
              accept(value);
            }}
          >
            {Icon && <Icon className="tone-muted" />}
            <span className="clipped">{title}</span>
            <span className="meta clipped row-aside">{detail}</span>
          </div>
        ))}
      </div>
      {failure && <Problem message={failure} advice="Your text is kept." />}
      <footer className="meta">
        <CornerDownRight size={12} />
        <span id={`${listId}-to`} className="clipped">
          {describeDestination(draft, vault, today)}
        </span>
        <span className="row-end">
          <Button variant="quiet" className="small" onClick={() => save(true)}>
            <KeyCaps of="Shift+Enter" />
            Save and stay
          </Button>
          <Button variant="primary" className="small" title="Save (Enter)" onClick={() => save(false)}>
            Save
          </Button>
        </span>
      </footer>
    </div>
  );
}
