import { Component, type ReactNode } from 'react';

interface HostContentProps {
  /** The host's function. It is called inside a component of its own, so it may use hooks. */
  draw: () => ReactNode;
  fallback?: ReactNode;
}

const Drawn = ({ draw }: HostContentProps) => draw();

/** A host's renderer meets whatever a model wrote. If it throws, the rest of the chat stays. */
export class HostContent extends Component<HostContentProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  /** New data deserves another try. */
  override componentDidUpdate({ draw }: HostContentProps, before: { failed: boolean }) {
    if (before.failed && this.state.failed && draw !== this.props.draw) this.setState({ failed: false });
  }

  override render() {
    return this.state.failed ? this.props.fallback : <Drawn draw={this.props.draw} />;
  }
}
