// Keeps a part of the page that throws from taking the other parts with it.
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { Button } from '../ui/Button.tsx';
import { useLink } from '../ui/location.ts';
import { Problem } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';
import { toastFailure } from '../ui/toast.ts';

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
  /** As the subject of a sentence: "The sidebar". */
  name: string;
  /** For a dialog, which would throw again for as long as it is open. */
  close?(): void;
  /** What stands in its place while it cannot be drawn. */
  standIn?: ReactNode;
  children: ReactNode;
}

/** For what surrounds a screen or lies over it. Its error is shown as a toast. */
export function PartBoundary({ name, close, standIn, children }: PartProps) {
  function recover(message: string): void {
    toastFailure(`${name} could not be shown: ${message}`);
    close?.();
  }
  return (
    <Boundary link={useLink()} recover={recover} fallback={() => standIn}>
      {children}
    </Boundary>
  );
}
