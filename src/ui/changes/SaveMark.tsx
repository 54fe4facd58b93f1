import {
  Check,
  CircleAlert,
  FileDiff,
  LoaderCircle,
  type LucideIcon,
  Pencil,
  TriangleAlert,
  Unplug,
} from "lucide-react";
import type { ReactNode } from "react";
import { saveChanges, showChanges } from "../../app/folder/save";
import { useChanges } from "../../app/folder/sync";
import { useWorkbench } from "../../app/session/workbench";
import { useStorage, whyStopped } from "../../app/storage/storage";
import { useUnstored } from "../../app/storage/unstored";
import { useApp } from "../../app/use-app";
import { plural } from "../../model";
import { showStorage } from "../storage/commands";
import { Button } from "../widgets/Button";
import type { Tone } from "../widgets/tone";

function useMark(): [icon: LucideIcon, text: string, tone: Tone, tip: string, show?: () => void] {
  const app = useApp();
  const { link, drafts, conflicts, trouble, isSaving } = useChanges();
  const isStoring = useWorkbench((state) => state.pendingWrites > 0);
  const failure = useWorkbench((state) => state.writeFailure);
  const unstored = useUnstored();
  const storage = useStorage();
  const stopped = whyStopped(storage);
  if (stopped) return [CircleAlert, "Not saving", "bad", stopped];
  if (failure) return [CircleAlert, "Not saved", "bad", failure, () => showStorage(app)];
  if (unstored.refused > 0)
    return [CircleAlert, "Not saved", "bad", "The text editor holds typing that could not be stored"];
  if (conflicts.size > 0)
    return [TriangleAlert, plural(conflicts.size, "conflict"), "conflict", "Compare your changes with the disk's"];
  if (unstored.edits > 0 && storage.state.kind !== "memory") return [LoaderCircle, "Saving", "neutral", "Saving"];
  if (unstored.fields > 0)
    return [Pencil, "Not applied", "warn", "A field holds text that is not in the project. Enter applies it"];
  if (link && drafts.length > 0)
    return [FileDiff, plural(drafts.length, "unsaved change"), "warn", "See what saving will write"];
  if (storage.state.kind === "memory")
    return [TriangleAlert, "Not stored", "warn", "Kept only until this tab closes", () => showStorage(app)];
  if (isStoring || isSaving) return [LoaderCircle, "Saving", "neutral", "Saving"];
  if (drafts.length > 0)
    return [
      Check,
      plural(drafts.length, "change"),
      "neutral",
      "Kept in this browser. See them, or download the project",
    ];
  if (trouble) return [Unplug, "Not connected", "warn", trouble.message];
  const tip = link ? "The folder holds every change. Sessions are kept in this browser" : "Kept in this browser";
  return [Check, "Saved", "neutral", tip];
}

export function SaveMark(): ReactNode {
  const app = useApp();
  const [icon, text, tone, tip, show = () => showChanges(app)] = useMark();
  const canSave = useChanges(({ link, drafts }) => link !== undefined && drafts.length > 0);
  const isSaving = useChanges((changes) => changes.isSaving);
  return (
    <>
      <Button look="quiet" className="save-mark" data-tone={tone} icon={icon} tip={tip} onClick={show}>
        {text}
      </Button>
      {canSave && (
        <Button look="primary" tip="Write the changes to the folder" shortcut="Mod+s" onClick={() => saveChanges(app)}>
          {isSaving ? "Saving…" : "Save"}
        </Button>
      )}
    </>
  );
}
