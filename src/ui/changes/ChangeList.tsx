import { type ReactNode, useState } from "react";
import { useChanges } from "../../app/folder/sync";
import { isLayoutPath, plural } from "../../model";
import { Button } from "../widgets/Button";
import { ChangedFile, ConflictedFile } from "./ChangedFile";

const FILES_AT_A_TIME = 50;

/** Conflicts first, and node positions last. Loaded on demand, with the diff library. */
export default function ChangeList(): ReactNode {
  const { drafts, conflicts } = useChanges();
  const [shown, setShown] = useState(FILES_AT_A_TIME);
  const rankOf = (path: string): number => (conflicts.has(path) ? 0 : isLayoutPath(path) ? 2 : 1);
  const ordered = drafts.toSorted((a, b) => rankOf(a.path) - rankOf(b.path));
  return (
    <>
      {ordered.slice(0, shown).map((draft) => {
        const onDisk = conflicts.get(draft.path);
        const others = drafts.filter(({ path, group }) => group === draft.group && path !== draft.path);
        return onDisk === undefined ? (
          <ChangedFile key={draft.path} draft={draft} waitsFor={others.find(({ path }) => conflicts.has(path))?.path} />
        ) : (
          <ConflictedFile key={draft.path} draft={draft} onDisk={onDisk} others={others.length} />
        );
      })}
      {drafts.length > shown && (
        <Button onClick={() => setShown(shown + FILES_AT_A_TIME)}>
          Show more ({plural(drafts.length - shown, "file")} left)
        </Button>
      )}
    </>
  );
}
