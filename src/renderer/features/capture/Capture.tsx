import { useEffect } from 'react';
import { links } from '../../../shared/links.ts';
import { desktop } from '../../data/transport/connection.ts';
import { Modal } from '../../ui/overlays/Modal.tsx';
import { CaptureField } from './CaptureField.tsx';
import { openCapture, useCaptureDialog } from './draft.ts';

const close = () => useCaptureDialog.setState({ open: false });

/** Quick capture over the page. */
export const CaptureDialog = () =>
  useCaptureDialog(({ open }) => open) && (
    <Modal label="Quick capture" className="capture-dialog" closesOnOutsideClick onClose={close}>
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
