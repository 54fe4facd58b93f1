import type { ReactNode } from "react";
import type { App } from "../../app/app";
import { showForm, useScreen } from "../../app/shell/screen";
import { useApp } from "../../app/use-app";
import { Tip } from "../widgets/Tip";
import "./edit-switch.css";

export function toggleForms(app: App): void {
  const { isEditing, selection } = useScreen.of(app).getState();
  if (isEditing) useScreen.of(app).setState({ isEditing: false });
  else showForm(app, selection);
}

export function EditSwitch(): ReactNode {
  const app = useApp();
  const isEditing = useScreen((screen) => screen.isEditing);
  return (
    <Tip text="Change the fields of whatever is selected">
      <button
        type="button"
        role="switch"
        className="row edit-switch"
        aria-checked={isEditing}
        onClick={() => toggleForms(app)}
      >
        Edit
        <span />
      </button>
    </Tip>
  );
}
