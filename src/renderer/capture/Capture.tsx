import { useEffect } from 'react';
import { links } from '../../shared/links.ts';
import { desktop } from '../api/connection.ts';
import { Modal } from '../ui/Modal.tsx';
import { CaptureField } from './CaptureField.tsx';
import { openCapture, useCapture } from './draft.ts';

const close = () => useCapture.setState({ open: false });

/** Quick capture over the page. */
export const CaptureDialog = () =>
  useCapture(({ open }) => open) && (
    <Modal label="Quick capture" className="capture-dialog" light onClose={close}>
      <CaptureField onEnter={close} />
    </Modal>
  );

function focusField(): void {
  document.querySelector<HTMLElement>('[data-autofocus]')?.focus();
}

/** Quick capture as the whole of the small window. A browser has no such window, and shows it over Today. */
export function CaptureWindow() {
  useEffect(() => {
    if (!desktop) {
      openCapture();
      location.replace(links.today());
      return;
    }
    const onKey = ({ key, defaultPrevented, isComposing }: KeyboardEvent) =>
      key === 'Escape' && !defaultPrevented && !isComposing && void desktop?.dismiss();
    const leaving = new AbortController();
    window.addEventListener('keydown', onKey, leaving);
    window.addEventListener('focus', focusField, leaving);
    focusField();
    return () => leaving.abort();
  }, []);

  return (
    desktop && (
      <main className="capture-window">
        <title>Quick capture</title>
        <CaptureField onEnter={async (saved) => (await saved) && desktop?.dismiss()} />
      </main>
    )
  );
}
