import { figure } from "../../model";
import { describeRejection } from "../../world";
import type { App } from "../app";
import { act } from "../session/actions";
import { currentBench } from "../session/workbench";
import { notify } from "../shell/notices";
import { select } from "../shell/screen";
import { type Injection, injectedEvent } from "./injection";

/** Appends what the user typed, stamped with the clock of that moment. A refused event is logged, and says why. */
export async function inject(app: App, injection: Injection): Promise<void> {
  await act(app, (world) => {
    const event = injectedEvent(currentBench(app).project, injection, world.clock);
    if (!event.ok) throw new Error(`Nothing was sent: ${event.problem}.`);
    return [event.value];
  });
  const { notes, world } = currentBench(app);
  const refusal = notes.findLast(({ kind, seq }) => kind === "rejected" && seq === world.position);
  if (refusal?.kind !== "rejected") return;
  notify(app, "warning", `Event ${figure(refusal.seq)} was refused: ${describeRejection(refusal)}`, {
    label: "Show",
    run: () => select(app, { kind: "event", id: String(refusal.seq) }),
  });
}
