import { Component, type ReactNode } from "react";
import type { App } from "../../app/app";
import { describeError, type Notice, notify } from "../../app/shell/notices";
import { showDialog, useScreen } from "../../app/shell/screen";
import { AppContext } from "../../app/use-app";
import { Button } from "./Button";
import { Empty } from "./Section";

interface GuardProps {
  name: string;
  /** A panel by default. A bar says it in one line; what floats over the page is closed, and says it in a notice. */
  shape?: "bar" | "floating";
  children: ReactNode;
}

/** Keeps one part's crash from taking down the page. */
export class Guard extends Component<GuardProps, { failure?: string }> {
  static override contextType = AppContext;
  declare context: App;
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: describeError(error) };
  }

  #report(failure: string, beforeRetry?: () => void): [text: string, action: NonNullable<Notice["action"]>] {
    const part = `The ${this.props.name}${this.props.shape ? "" : " panel"}`;
    const run = (): void => {
      beforeRetry?.();
      this.setState({ failure: undefined });
    };
    return [`${part} stopped: ${failure.replace(/\.$/, "")}. Your session is unharmed.`, { label: "Try again", run }];
  }

  override componentDidCatch(error: unknown): void {
    if (this.props.shape !== "floating") return;
    const app = this.context;
    const { dialog } = useScreen.of(app).getState();
    showDialog(app, undefined);
    notify(app, "error", ...this.#report(describeError(error), () => showDialog(app, dialog)));
  }

  override render(): ReactNode {
    const { shape, children } = this.props;
    if (this.state.failure === undefined) return children;
    if (shape === "floating") return null;
    const [text, { label, run }] = this.#report(this.state.failure);
    const button = <Button onClick={run}>{label}</Button>;
    if (shape === undefined) return <Empty action={button}>{text}</Empty>;
    return (
      <div className="banner" data-tone="bad" role="alert">
        <p className="grow truncate">{text}</p>
        {button}
      </div>
    );
  }
}
