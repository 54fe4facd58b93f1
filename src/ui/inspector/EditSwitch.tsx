import type { ReactNode } from "react";
import { showForm, useScreen } from "../../app/shell/screen";
import { Tip } from "../widgets/Tip";
import "./edit-switch.css";

export function toggleForms(): void {
  const { isEditing, selection } = useScreen.getState();
  if (isEditing) useScreen.setState({ isEditing: false });
  else showForm(selection);
}

export function EditSwitch(): ReactNode {
  const isEditing = useScreen((screen) => screen.isEditing);
  return (
    <Tip text="Change the fields of whatever is selected">
      <button type="button" role="switch" className="row edit-switch" aria-checked={isEditing} onClick={toggleForms}>
        Edit
        <span />
      </button>
    </Tip>
  );
}
