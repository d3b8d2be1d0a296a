import { CornerDownRight, Plus, X } from 'lucide-react';
import { type ChangeEvent, type KeyboardEvent, useId, useRef, useState } from 'react';
import { KeyCaps } from '../commands/Keys.tsx';
import { Button } from '../ui/Button.tsx';
import { dayInFull, dayWithin, useToday } from '../ui/dates.ts';
import { Problem } from '../ui/Notice.tsx';
import type { Vault } from '../vault/items.ts';
import { projectNamed } from '../vault/lookups.ts';
import { useVault } from '../vault/mirror.ts';
import { listTitle, readTyped, TOKEN_PREFIXES, type Token, tokenOf } from '../vault/tokens.ts';
import { type Draft, isInSentence, lineOf, saveDraft, useCapture, useDraft, withChip } from './draft.ts';
import { suggestionsFor } from './suggestions.ts';
import './capture.css';

const LAST_WORD = /\S*$/;

function chipText({ kind, value }: Token, vault: Vault, today: string): string {
  if (kind === 'context') return listTitle(value);
  if (kind === 'project') return projectNamed(vault, value)?.title ?? value;
  return `${kind === 'due' ? 'Due' : 'Starts'} ${dayWithin(value, today)}`;
}

function destination(draft: Draft, vault: Vault, today: string): string {
  const { context, project, due, defer } = readTyped(lineOf(draft), vault, today);
  const parts = [
    context ? listTitle(context) : 'Inbox',
    project && projectNamed(vault, project)?.title,
    defer && `starts ${dayInFull(defer, today)}`,
    due && `due ${dayInFull(due, today)}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** `onEnter` is told as the save begins, with the promise of whether it succeeds. Shift+Enter tells nobody. */
export function CaptureField({ onEnter }: { onEnter(saved: Promise<boolean>): void }) {
  const draft = useDraft();
  const { text, chips } = draft;
  const failure = useCapture((capture) => capture.failure);
  const vault = useVault();
  const today = useToday();
  const field = useRef<HTMLInputElement>(null);
  const listId = useId();
  const [moved, setMoved] = useState({ text, to: 0 });
  const word = LAST_WORD.exec(text)?.[0] ?? '';
  const suggestions = moved.text === text && moved.to < 0 ? [] : suggestionsFor(word, vault, today);
  const active = moved.text === text ? moved.to : 0;

  function accept(token: Token): void {
    const after = text.replace(LAST_WORD, '');
    // The chip of its kind is a word of the sentence, and so must not be replaced.
    if (chips.some((chip) => chip.kind === token.kind && isInSentence(chip, after)))
      useDraft.setState({ text: `${after}${TOKEN_PREFIXES[token.kind]}${token.value} ` });
    else useDraft.setState({ text: after, chips: withChip(chips, { ...token, after }) });
  }

  function onChange({ target: { value } }: ChangeEvent<HTMLInputElement>): void {
    const finished = value === `${text} ` && tokenOf(word, vault, today);
    if (finished) accept(finished);
    else useDraft.setState({ text: value });
  }

  function save(stays: boolean): void {
    if (!readTyped(text, vault, today).text) return;
    const saved = saveDraft();
    if (!stays) onEnter(saved);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const suggested = suggestions[active]?.value;
    const isSpeltOut = suggested && tokenOf(word, vault, today)?.value === suggested.value;
    const step = { ArrowDown: 1, ArrowUp: suggestions.length - 1 }[key];
    if (event.nativeEvent.isComposing) return;
    if (suggested && ((key === 'Tab' && !shiftKey) || (key === 'Enter' && !isSpeltOut))) accept(suggested);
    else if (suggested && step !== undefined) setMoved({ text, to: (active + step) % suggestions.length });
    else if (suggested && key === 'Escape') setMoved({ text, to: -1 });
    else if (key === 'Enter') save(shiftKey);
    else if (key === 'Backspace' && text === '') useDraft.setState({ chips: chips.slice(0, -1) });
    else return;
    event.preventDefault();
  }

  function removeChip(chip: Token): void {
    useDraft.setState({ chips: chips.filter((other) => other !== chip) });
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
            <Button key={chip.kind} look="quiet" className="chip" title="Remove" onClick={() => removeChip(chip)}>
              <span className="clipped">{chipText(chip, vault, today)}</span>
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
          {destination(draft, vault, today)}
        </span>
        <span className="row-end">
          <Button look="quiet" className="small" onClick={() => save(true)}>
            <KeyCaps of="Shift+Enter" />
            Save and stay
          </Button>
          <Button look="primary" className="small" title="Save (Enter)" onClick={() => save(false)}>
            Save
          </Button>
        </span>
      </footer>
    </div>
  );
}
