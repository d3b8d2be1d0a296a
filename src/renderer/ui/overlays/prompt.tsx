import fuzzysort from 'fuzzysort';
import { useState } from 'react';
import { type Choice, Chooser } from './Chooser.tsx';
import { openDialog } from './DialogHost.tsx';
import { Modal } from './Modal.tsx';

interface PromptOptions<Value> {
  label: string;
  subject?: string;
  emptyText?: string;
  choices(typed: string): Choice<Value>[];
}

const MAX_CHOICES = 50;

/** The items whose titles match what was typed, best first. */
export const fuzzyFilter = <Item extends { title: string }>(
  typed: string,
  items: readonly Item[],
  limit = MAX_CHOICES,
): Item[] =>
  typed.trim() ? fuzzysort.go(typed, items, { key: 'title', limit }).map(({ obj }) => obj) : items.slice(0, limit);

function Prompt<Value>({ onAnswer, choices, ...options }: PromptOptions<Value> & { onAnswer(value?: Value): void }) {
  const [typed, setTyped] = useState('');
  return (
    <Modal label={options.label} className="chooser" closesOnOutsideClick onClose={() => onAnswer()}>
      <Chooser {...options} typed={typed} onType={setTyped} choices={choices(typed)} onChoose={onAnswer} />
    </Modal>
  );
}

/** Asks for a command's argument. Resolves to what was chosen, or to undefined if the person backs out. */
export const promptChoice = <Value,>(options: PromptOptions<Value>): Promise<Value | undefined> =>
  new Promise((resolve) => {
    openDialog(
      (close) => (
        <Prompt
          {...options}
          onAnswer={(value) => {
            close();
            resolve(value);
          }}
        />
      ),
      'prompt',
    );
  });
