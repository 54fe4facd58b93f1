import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import type { Command } from "../../../app/shell/commands";
import { MenuItem, MenuRule } from "../../widgets/Menu";
import { Shortcut } from "../../widgets/Tip";
import { askToAdd, EDIT, EXPLORE, SELECT_ALL } from "../commands";
import { usePicked } from "../navigation/selection";
import { anchorStyle, returnFocus } from "./CanvasPopover";
import { closePopup, type Popup } from "./popups";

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
  const count = usePicked(({ ids }) => ids.size);
  const here = [
    { ...EDIT.addSkill, run: () => askToAdd("skill", popup.at) },
    { ...EDIT.addFact, run: () => askToAdd("fact", popup.at) },
  ];
  const [first, second] =
    count === 0
      ? [here, [SELECT_ALL, EDIT.tidy, EXPLORE.fit]]
      : count === 1
        ? [
            [EXPLORE.plan, EXPLORE.uses, EXPLORE.neighbours],
            [EDIT.connect, EDIT.editLink, EDIT.rename, EDIT.duplicate, EDIT.remove],
          ]
        : [[EDIT.duplicate], [EDIT.remove]];
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={() => closePopup(popup)}>
      <DropdownMenu.Trigger
        className="popup-anchor"
        style={anchorStyle(popup.at)}
        aria-label="Canvas actions"
        tabIndex={-1}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="popup" align="start" collisionPadding={8} onCloseAutoFocus={returnFocus}>
          <CommandItems commands={first} />
          <MenuRule />
          <CommandItems commands={second} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
