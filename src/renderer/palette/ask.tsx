// Asking for a command's argument, in the palette's place.
import fuzzysort from 'fuzzysort';
import { useState } from 'react';
import { create } from 'zustand';
import { Modal } from '../ui/Modal.tsx';
import { type Choice, Chooser } from './Chooser.tsx';

interface Question<Value> {
  label: string;
  subject?: string;
  /** What the field starts with. */
  typed?: string;
  nothing?: string;
  choices(typed: string): Choice<Value>[];
}

type Asked = Question<unknown> & { id: number; answer(value: unknown): void };

const MOST_SHOWN = 50;

const useAsked = create<{ asked?: Asked }>()(() => ({}));
let count = 0;

/** Resolves to what was chosen, or to undefined if the person backs out. */
export function ask<Value>(question: Question<Value>): Promise<Value | undefined> {
  return new Promise((resolve) => {
    function answer(value: unknown): void {
      useAsked.setState({ asked: undefined });
      resolve(value as Value | undefined);
    }
    useAsked.setState({ asked: { ...question, id: count++, answer } });
  });
}

/** The choices whose titles fit what was typed, best first. */
export const fitting = <Item extends { title: string }>(
  typed: string,
  items: readonly Item[],
  limit = MOST_SHOWN,
): Item[] =>
  typed.trim() ? fuzzysort.go(typed, items, { key: 'title', limit }).map(({ obj }) => obj) : items.slice(0, limit);

function Prompt({ answer, choices, typed: initial = '', ...question }: Asked) {
  const [typed, setTyped] = useState(initial);
  return (
    <Modal label={question.label} className="chooser" light onClose={() => answer(undefined)}>
      <Chooser {...question} typed={typed} onType={setTyped} choices={choices(typed)} onChoose={answer} />
    </Modal>
  );
}

export const dropQuestion = (): void => useAsked.getState().asked?.answer(undefined);

export function AskHost() {
  const asked = useAsked((state) => state.asked);
  return asked && <Prompt key={asked.id} {...asked} />;
}
