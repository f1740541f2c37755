import { Component, type ReactNode } from 'react';

interface HostContentProps {
  /** The host's function. It is called inside a component of its own, so it may use hooks. */
  render: () => ReactNode;
  fallback?: ReactNode;
}

interface HostContentState {
  failed: boolean;
}

const Content = ({ render }: HostContentProps) => render();

/** An error boundary for a host's renderer, which may throw on whatever a model wrote. The rest of the chat stays. */
export class HostContent extends Component<HostContentProps, HostContentState> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  /** A new `render` may have new data, so it is tried again. */
  override componentDidUpdate(previousProps: HostContentProps, previousState: HostContentState) {
    const stillFailed = previousState.failed && this.state.failed;
    if (stillFailed && previousProps.render !== this.props.render) this.setState({ failed: false });
  }

  override render() {
    return this.state.failed ? this.props.fallback : <Content render={this.props.render} />;
  }
}
