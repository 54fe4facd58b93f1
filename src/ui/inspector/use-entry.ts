import { useEffect, useRef, useState } from "react";
import { useBench, useWorkbench } from "../../app/session/workbench";
import { describeError } from "../../app/shell/notices";
import { useApp } from "../../app/use-app";
import {
  announceRefused,
  type EntryPlace,
  setRefused,
  useRefusedEntries,
  withdrawAnnouncement,
} from "./refused-entries";

export interface EntryOptions {
  label: string;
  place: EntryPlace;
  /** Undefined for a box that adds to a list, and empties itself for the next item. */
  value: string | undefined;
  /** Rejects with the reason why the text cannot be taken. */
  onEnter(text: string): Promise<void>;
}

interface Entry {
  /** What has been typed and not applied, if anything. */
  draft: string | undefined;
  problem: string | undefined;
  /** Undefined gives the draft up. */
  type(text: string | undefined): void;
  enter(text: string | undefined): Promise<void>;
  /** Enters what has been typed since the last try. */
  leave(): Promise<void>;
}

/** The life of one box's text. It is entered even if the box goes away first, and kept with its reason if it is refused. */
export function useEntry({ label, place, value, onEnter }: EntryOptions): Entry {
  const app = useApp();
  const projectId = useBench(({ session }) => session.projectId);
  const key = `${projectId} ${place.id}`;
  const refused = useRefusedEntries((entries) => (entries[key]?.over === value ? entries[key] : undefined));
  const [draft, setDraft] = useState<string>();
  const box = useRef<{ unsent?: string; inFlight?: string; isShown?: boolean; onHidden?(): void }>({}).current;

  function type(text: string | undefined): void {
    box.unsent = text;
    setDraft(text);
    setRefused(app, key, undefined);
  }

  async function enter(text: string | undefined): Promise<void> {
    box.unsent = undefined;
    if (text === undefined || text === box.inFlight) return;
    if (text.trim() === (value ?? "")) return type(undefined);
    box.inFlight = text;
    if (value === undefined) setDraft(undefined);
    try {
      await onEnter(text.trim());
      setRefused(app, key, undefined);
    } catch (error) {
      setRefused(app, key, { text, problem: describeError(error), over: value });
      if (!box.isShown) announceRefused(app, key, label, place);
    } finally {
      box.inFlight = undefined;
      setDraft((now) => (now === text ? undefined : now));
    }
  }

  useEffect(() => {
    box.onHidden = () => {
      if (useWorkbench.of(app).getState().bench?.session.projectId !== projectId) return;
      if (box.unsent !== undefined) void enter(box.unsent);
      else if (useRefusedEntries.of(app).getState()[key]?.over === value) announceRefused(app, key, label, place);
    };
  });
  useEffect(() => withdrawAnnouncement(app, key), [key]);
  useEffect(() => {
    box.isShown = true;
    return () => {
      box.isShown = false;
      box.onHidden?.();
    };
  }, [box]);

  return { draft: draft ?? refused?.text, problem: refused?.problem, type, enter, leave: () => enter(box.unsent) };
}
