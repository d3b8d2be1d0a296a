// Keeps a part of the page that throws from taking the other parts with it.
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { Button } from '../ui/controls/Button.tsx';
import { Problem } from '../ui/feedback/Notice.tsx';
import { Column, Screen } from '../ui/layout/Screen.tsx';
import { useCurrentLink } from '../ui/state/location.ts';
import { toastFailure } from '../ui/state/toast.ts';

interface BoundaryProps {
  /** Going to another link tries again. */
  link: string;
  fallback?(message: string, retry: () => void): ReactNode;
  /** Removes the cause, after which the part is drawn again. */
  recover?(message: string): void;
  children: ReactNode;
}

class Boundary extends Component<BoundaryProps, { failure?: string }> {
  override state: { failure?: string } = {};
  /** A part that throws again straight after its recovery stays away. */
  #isRecovering = false;

  static getDerivedStateFromError = (error: unknown) => ({ failure: messageOf(error) });

  #retry = () => this.setState({ failure: undefined });

  override componentDidCatch(error: unknown) {
    if (!this.props.recover || this.#isRecovering) return;
    this.#isRecovering = true;
    this.props.recover(messageOf(error));
    this.#retry();
  }

  override componentDidUpdate({ link }: BoundaryProps) {
    if (this.state.failure === undefined) this.#isRecovering = false;
    else if (link !== this.props.link) this.#retry();
  }

  override render() {
    const { failure } = this.state;
    return failure === undefined ? this.props.children : this.props.fallback?.(failure, this.#retry);
  }
}

/** `link` must change together with `children`, or the screen that threw would be tried again in place of the next. */
export function ScreenBoundary({ link, children }: { link: string; children: ReactNode }) {
  const fallback = (message: string, retry: () => void) => (
    <Screen title="This view could not be shown" tools={<Button onClick={retry}>Try again</Button>}>
      <Column link={link}>
        <Problem message={message} advice="Your files and runs are not affected." />
      </Column>
    </Screen>
  );
  return (
    <Boundary link={link} fallback={fallback}>
      {children}
    </Boundary>
  );
}

interface PartProps {
  /** Starts the toast's sentence, as in "The sidebar". */
  name: string;
  /** Closes a dialog, which would otherwise throw again for as long as it is open. */
  close?(): void;
  /** Shown instead of the part while it cannot be drawn. */
  fallback?: ReactNode;
  children: ReactNode;
}

/** For what surrounds a screen or lies over it. Its error is shown as a toast. */
export function PartBoundary({ name, close, fallback, children }: PartProps) {
  function recover(message: string): void {
    toastFailure(`${name} could not be shown: ${message}`);
    close?.();
  }
  return (
    <Boundary link={useCurrentLink()} recover={recover} fallback={() => fallback}>
      {children}
    </Boundary>
  );
}
