import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { captureLine } from '../capture/draft.ts';
import { Button } from '../ui/Button.tsx';
import { todayNow } from '../ui/dates.ts';
import { Notice, Problem } from '../ui/Notice.tsx';
import { quoted } from '../ui/quoted.ts';
import { showToast } from '../ui/toast.ts';
import { edit } from '../vault/edit.ts';
import { type ActionItem, about } from '../vault/items.ts';
import { vaultNow } from '../vault/mirror.ts';
import { readTyped } from '../vault/tokens.ts';
import { useRowState } from './edits.ts';

/** Wording that was typed but could not be written, by its row's key. */
const refused = new Map<string, { typed: string; message: string }>();

/** An action's row while its text is being edited. `children` is its checkbox. */
export function Reword({ action, children }: { action: ActionItem; children: ReactNode }) {
  const { key } = action;
  const [original] = useState(action.text);
  const [failure] = useState(refused.get(key));
  const [typed, setTyped] = useState(failure?.typed ?? original);
  const field = useRef<HTMLInputElement>(null);
  const closed = useRef(false);
  const isChanged = typed.trim() !== '' && typed.trim() !== original;
  const inConflict = action.text !== original;

  function close(): void {
    closed.current = true;
    useRowState.setState({ editing: undefined });
  }

  function save(): void {
    close();
    if (!isChanged) return;
    // Only what the new words add is taken as a tag.
    const read = (line: string) => readTyped(line, vaultNow(), todayNow());
    const [now, before] = [read(typed), read(original)];
    const tags = Object.fromEntries(
      Object.entries(now).filter(([kind, value]) => before[kind as keyof typeof now] !== value),
    );
    // With nothing but tags typed, the words stay.
    const text = now.text || original;
    edit(`Edited ${quoted(text)}`, [{ do: 'update', ...about(action), ...tags, text }]).catch((error) => {
      if (!vaultNow().actions.some((one) => one.key === key)) return offerToKeep(typed);
      refused.set(key, { typed, message: messageOf(error) });
      useRowState.setState({ editing: key });
    });
  }

  const abandon = useEffectEvent(() => {
    if (closed.current) return;
    // Leaving the screen ends the edit as a click elsewhere does.
    if (!inConflict && !failure && vaultNow().actions.some((one) => one.key === key && !one.leaving)) return save();
    close();
    if (isChanged) offerToKeep(typed);
  });
  useEffect(() => () => abandon(), []);
  useLayoutEffect(() => {
    refused.delete(key);
    field.current?.focus();
  }, [key]);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (!inConflict || !isChanged) save();
      }}
    >
      <div
        className="row"
        // The blur would end the edit, and take the checkbox away from under the click.
        onMouseDownCapture={(event) => event.target !== field.current && !isChanged && event.preventDefault()}
        onClickCapture={({ target }) => target !== field.current && !isChanged && setTimeout(close)}
      >
        {children}
        <input
          ref={field}
          className="input reword"
          aria-label="Action"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Escape' || event.nativeEvent.isComposing) return;
            event.preventDefault();
            close();
          }}
          // Going to another window, as to copy something, is not the end of the edit.
          onBlur={() => document.hasFocus() && !closed.current && !inConflict && !failure && save()}
        />
      </div>
      {inConflict && (
        <div className="row-problem">
          <Notice
            tone="attention"
            action={
              <>
                <Button look="quiet" onClick={close}>
                  Keep the file’s
                </Button>
                <Button look="quiet" disabled={!isChanged} onClick={save}>
                  Use mine
                </Button>
              </>
            }
          >
            <p role="alert">Its file changed while you were editing, and now reads “{action.text}”.</p>
          </Notice>
        </div>
      )}
      {failure && (
        <div className="row-problem">
          <Problem message={failure.message} advice="Your wording is kept. Enter tries again, and Esc drops it." />
        </div>
      )}
    </form>
  );
}

const offerToKeep = (typed: string) =>
  showToast({
    text: `The action left the list before ${quoted(typed)} was saved.`,
    failed: true,
    offer: { label: 'Capture it', take: () => captureLine(typed) },
  });
