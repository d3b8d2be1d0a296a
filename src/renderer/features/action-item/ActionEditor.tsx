import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { messageOf } from '../../../shared/errors.ts';
import { createLineContext } from '../../../shared/vault/steps.ts';
import { splitTypedLine } from '../../../shared/vault/typed-line.ts';
import { type ActionItem, targetRow } from '../../data/vault/items.ts';
import { getVault } from '../../data/vault/use-vault.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Notice, Problem } from '../../ui/feedback/Notice.tsx';
import { getSessionValue, setSessionValue } from '../../ui/state/session.ts';
import { showToast } from '../../ui/state/toast.ts';
import { quote } from '../../ui/text/quote.ts';
import { getToday } from '../../ui/time/dates.ts';
import { captureLine } from '../capture/draft.ts';
import { editVault } from '../vault/edit.ts';
import { useActionRowState } from './edits.ts';

const failedEditKey = (rowKey: string) => `failed edit ${rowKey}`;

/** An action's row while its text is being edited. `children` is its checkbox. */
export function ActionEditor({ action, children }: { action: ActionItem; children: ReactNode }) {
  const { key } = action;
  const [original] = useState(action.text);
  const [failure] = useState(getSessionValue<{ typed: string; message: string }>(failedEditKey(key)));
  const [typed, setTyped] = useState(failure?.typed ?? original);
  const field = useRef<HTMLInputElement>(null);
  const closed = useRef(false);
  const isChanged = typed.trim() !== '' && typed.trim() !== original;
  const inConflict = action.text !== original;

  function close(): void {
    closed.current = true;
    useActionRowState.setState({ editing: undefined });
  }

  function save(): void {
    close();
    if (!isChanged) return;
    // Only what the new words add is taken as a tag.
    const read = (line: string) => splitTypedLine(line, createLineContext(getVault(), getToday()));
    const [after, before] = [read(typed), read(original)];
    const tags = Object.fromEntries(
      Object.entries(after).filter(([kind, value]) => before[kind as keyof typeof after] !== value),
    );
    // With nothing but tags typed, the words stay.
    const text = after.text || original;
    editVault(`Edited ${quote(text)}`, [{ do: 'update', ...targetRow(action), ...tags, text }]).catch((error) => {
      if (!getVault().actions.some((other) => other.key === key)) return offerToKeep(typed);
      setSessionValue(failedEditKey(key), { typed, message: messageOf(error) });
      useActionRowState.setState({ editing: key });
    });
  }

  const abandon = useEffectEvent(() => {
    if (closed.current) return;
    // Leaving the screen ends the edit as a click elsewhere does.
    if (!inConflict && !failure && getVault().actions.some((other) => other.key === key && !other.leaving))
      return save();
    close();
    if (isChanged) offerToKeep(typed);
  });
  useEffect(() => () => abandon(), []);
  useLayoutEffect(() => {
    setSessionValue(failedEditKey(key), undefined);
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
          className="input action-item-editor"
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
                <Button variant="quiet" onClick={close}>
                  Keep the file’s
                </Button>
                <Button variant="quiet" disabled={!isChanged} onClick={save}>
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
    text: `The action left the list before ${quote(typed)} was saved.`,
    failed: true,
    action: { label: 'Capture it', run: () => captureLine(typed) },
  });
