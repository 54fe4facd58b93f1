/** Something that the user can do from the palette, and perhaps by a key. */
export interface Command {
  title: string;
  group: string;
  /** Such as `s`, `Shift+ArrowLeft` or `Mod+k`, where Mod is Ctrl, or ⌘ on a Mac. */
  shortcut?: string;
  /** Lets the shortcut work in a text field or dialog too. */
  worksWhileTyping?: boolean;
  /** Brings what it acts on into view, before it runs. */
  prepare?(): void;
  run(): unknown;
}

type Keystroke = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "shiftKey" | "altKey">;

export function matchesShortcut(shortcut: string, stroke: Keystroke): boolean {
  const parts = shortcut.split(/\+(?=.)/);
  const key = parts.at(-1) === "Space" ? " " : (parts.at(-1) ?? "");
  // Which symbols need Shift depends on the keyboard.
  const isSymbol = key.length === 1 && !/[a-z ]/i.test(key);
  return (
    key.toLowerCase() === stroke.key.toLowerCase() &&
    parts.includes("Mod") === (stroke.ctrlKey || stroke.metaKey) &&
    parts.includes("Alt") === stroke.altKey &&
    (isSymbol || parts.includes("Shift") === stroke.shiftKey)
  );
}
