import { CornerDownRight, CornerLeftUp, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { popSubGoal } from "../../app/model/context";
import { useBench } from "../../app/session/workbench";
import { useApp } from "../../app/use-app";
import { askToAdd } from "../editor/item-questions";
import { Button } from "../widgets/Button";
import { Segmented } from "../widgets/Segmented";
import { SheetFrame } from "../widgets/SheetFrame";
import { showContext } from "./commands";
import { RegistersTab } from "./RegistersTab";
import { askForSubGoal } from "./sub-goal";
import { TokensTab } from "./TokensTab";
import { ViewsTab } from "./ViewsTab";

const TABS = { registers: "Registers", views: "Views", tokens: "Tokens" };

function StackButtons(): ReactNode {
  const app = useApp();
  const canPop = useBench(({ world }) => world.goals.at(-1)?.caller !== undefined);
  return (
    <>
      <Button
        look="quiet"
        icon={CornerDownRight}
        tip="Pause the goal, and work on another first"
        onClick={() => askForSubGoal(app)}
      >
        <span data-term="sub-goal">Push sub-goal</span>
      </Button>
      <Button
        look="quiet"
        icon={CornerLeftUp}
        tip="Return to the paused goal"
        disabled={!canPop}
        onClick={() => popSubGoal(app)}
      >
        Pop
      </Button>
    </>
  );
}

/** The tabs share the title's bar, because the registers need the height. */
export default function ContextSheet({ id }: { id?: string }): ReactNode {
  const app = useApp();
  const tab = id === "views" || id === "tokens" ? id : "registers";
  const sessionId = useBench(({ session }) => session.id);
  const actions = (
    <>
      {tab === "registers" && <StackButtons />}
      {tab === "views" && (
        <Button look="quiet" icon={Plus} onClick={() => askToAdd(app, "view")}>
          Add a view
        </Button>
      )}
      <Segmented label="Context views" value={tab} options={TABS} onChange={(tab) => showContext(app, tab)} />
    </>
  );
  return (
    <SheetFrame label="Context" title="What the model sees" actions={actions}>
      {tab === "registers" && <RegistersTab />}
      {tab === "views" && <ViewsTab />}
      {tab === "tokens" && <TokensTab key={sessionId} />}
    </SheetFrame>
  );
}
