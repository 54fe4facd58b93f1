import { Component, type ReactNode } from "react";
import { describeError } from "../../app/notices";
import { Button } from "./Button";
import { Empty } from "./Section";

/** Keeps one panel's crash from taking down the page. */
export class Guard extends Component<{ name: string; children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: describeError(error) };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Empty action={<Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>}>
        The {this.props.name} panel stopped: {this.state.failure}. Your session is unharmed.
      </Empty>
    );
  }
}
