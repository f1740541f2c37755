import { Component, type ReactNode } from 'react';
import { en } from '../../locales/en.ts';
import type { ElementConfig } from '../config.ts';

interface ErrorBoundaryProps {
  config: ElementConfig;
  onError: (error: unknown) => void;
  children: ReactNode;
}

interface ErrorBoundaryState {
  failed: boolean;
}

/** Shows a notice in place of a chat that throws while rendering. A new `config` gets another try. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, ErrorBoundaryState> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  override componentDidCatch(error: unknown) {
    this.props.onError(error);
  }

  override componentDidUpdate(previousProps: ErrorBoundaryProps, previousState: ErrorBoundaryState) {
    if (previousState.failed && previousProps.config !== this.props.config) this.setState({ failed: false });
  }

  override render() {
    if (!this.state.failed) return this.props.children;
    const { settings, locale = en } = this.props.config;
    return (
      <div
        className="turnwise-widget"
        data-mode={settings.mode}
        data-position={settings.position}
        data-theme={settings.theme}
      >
        <p className="turnwise-notice" part="notice" role="alert">
          {locale.strings['widget.misconfigured']}
        </p>
      </div>
    );
  }
}
