import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { useProject } from "../../../app/session/workbench";
import type { Command } from "../../../app/shell/commands";
import { useApp } from "../../../app/use-app";
import { objectFamilyOf } from "../../../model";
import { namedObjectsOf } from "../../objects/named-objects";
import { MenuItem, MenuRule } from "../../widgets/Menu";
import { Shortcut } from "../../widgets/Tip";
import { askToAdd, editCommandsOf, exploreCommandsOf, selectAllCommandOf } from "../commands";
import { isFamilyNode } from "../diagram/diagram";
import { useArrangement } from "../layout/arrangement";
import { pickedNodes, usePicked } from "../navigation/selection";
import { anchorStyle, returnFocus } from "./CanvasPopover";
import { closePopup, type Popup, showPopup } from "./popups";

const MOST_GENERALISATIONS = 3;

export function CommandItems({ commands }: { commands: readonly Command[] }): ReactNode {
  return commands.map(({ title, shortcut, run }) => (
    // After the menu has closed and let go of the focus, which a form that opens will want.
    <MenuItem
      key={title}
      hint={shortcut && <Shortcut keys={shortcut} />}
      onSelect={() => new Promise((go) => setTimeout(go)).then(run)}
    >
      {title}
    </MenuItem>
  ));
}

/** The right-click menu, for the selection or for the spot. */
export function CanvasMenu({ popup }: { popup: Popup & { type: "menu" } }): ReactNode {
  const app = useApp();
  const count = usePicked(({ ids }) => ids.size);
  const project = useProject();
  const node = pickedNodes(app).at(-1)?.node;
  const isFamily = node !== undefined && isFamilyNode(node);
  const skill = node?.kind === "skill" ? project.skills.get(node.name) : undefined;
  const { addParameter } = editCommandsOf(app);
  // The parts of a plain key such as water.hot are only offered in the dialog.
  const objects = skill ? namedObjectsOf(project, skill).filter(({ isLikely }) => isLikely) : [];
  const generalisations = objects.slice(0, MOST_GENERALISATIONS).map(({ object }) => ({
    group: addParameter.group,
    title: `Make ${object} a parameter`,
    run: () => skill && showPopup(app, { type: "parameter", skill: skill.name, object }),
  }));
  const hasSuggestions = useArrangement(({ board }) =>
    board?.edgesAt.get(node?.id ?? "")?.some(({ suggestions }) => suggestions),
  );
  const here = [
    { ...editCommandsOf(app).addSkill, run: () => askToAdd(app, "skill", popup.at) },
    { ...editCommandsOf(app).addFact, run: () => askToAdd(app, "fact", popup.at) },
  ];
  const [first, second] =
    count === 0
      ? [here, [selectAllCommandOf(app), editCommandsOf(app).tidy, exploreCommandsOf(app).fit]]
      : count === 1
        ? [
            [
              ...(isFamily ? [exploreCommandsOf(app).members] : []),
              ...(!isFamily || objectFamilyOf(project, node.name) ? [exploreCommandsOf(app).plan] : []),
              exploreCommandsOf(app).uses,
              exploreCommandsOf(app).neighbours,
            ],
            [
              editCommandsOf(app).connect,
              editCommandsOf(app).editLink,
              ...(hasSuggestions ? [editCommandsOf(app).review] : []),
              ...(skill ? [addParameter, ...generalisations] : []),
              editCommandsOf(app).rename,
              editCommandsOf(app).duplicate,
              editCommandsOf(app).remove,
            ],
          ]
        : [[editCommandsOf(app).duplicate], [editCommandsOf(app).remove]];
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={() => closePopup(app, popup)}>
      <DropdownMenu.Trigger
        className="popup-anchor"
        style={anchorStyle(app, popup.at)}
        aria-label="Canvas actions"
        tabIndex={-1}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="popup"
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={(event) => returnFocus(app, event)}
        >
          <CommandItems commands={first} />
          <MenuRule />
          <CommandItems commands={second} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
