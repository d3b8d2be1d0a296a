import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors.ts';
import { Problem } from '../ui/Notice.tsx';
import { Column, Screen } from '../ui/Screen.tsx';

interface BoundaryProps {
  link: string;
  children: ReactNode;
}

/** Keeps a view that cannot be drawn from taking the sidebar with it. Going to another view clears it. */
export class Boundary extends Component<BoundaryProps, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ failure: messageOf(error) });

  override componentDidUpdate({ link }: BoundaryProps) {
    if (link !== this.props.link && this.state.failure !== undefined) this.setState({ failure: undefined });
  }

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Screen title="This view could not be shown">
        <Column link={this.props.link}>
          <Problem message={this.state.failure} advice="Your files and runs are not affected." />
        </Column>
      </Screen>
    );
  }
}
