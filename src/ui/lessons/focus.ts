import { showDialog } from "../../app/screen";

/** On the way forward if there is one, else on the step's text. With no lesson open, it lists them. */
export function focusLesson(): void {
  const target =
    document.querySelector<HTMLElement>(".lesson-go") ?? document.querySelector<HTMLElement>(".lesson-say");
  if (target) target.focus();
  else showDialog("lessons");
}
