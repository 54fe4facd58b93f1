import { ArrowLeftRight, ArrowRight, Link2, Lock, LockOpen, type LucideIcon } from "lucide-react";
import type { Suggestion } from "../../analysis";
import { describeLink } from "./link-wording";

interface Alternative {
  link: Suggestion;
  icon: LucideIcon;
  tip: string;
}

/** The other ways in which a suggestion can be accepted. */
export function alternativesOf(suggestion: Suggestion): Alternative[] {
  const { kind, from, to, file } = suggestion;
  if (file) {
    const link = { ...suggestion, file: { ...file, isOptional: !file.isOptional } };
    return [
      { link, icon: file.isOptional ? Lock : LockOpen, tip: `Accept as ${file.isOptional ? "required" : "optional"}` },
    ];
  }
  const other: Suggestion = { ...suggestion, kind: kind === "before" ? "related" : "before" };
  const reversed: Suggestion = { ...suggestion, kind: "before", from: to, to: from };
  return [
    { link: other, icon: kind === "before" ? Link2 : ArrowRight, tip: `Accept as ${describeLink(other)}` },
    { link: reversed, icon: ArrowLeftRight, tip: `Accept as ${describeLink(reversed)}` },
  ];
}

/** What accepting a suggestion will do. */
export function consequenceOf({ kind, from, to, file }: Suggestion): string {
  if (file?.isOptional) return `The file becomes a fact. ${to} still runs without it, with a warning.`;
  if (file) return `The file becomes a fact, and ${to} will wait for it.`;
  return kind === "before" ? `${to} will wait until ${from} is done.` : "Only a cross-reference: neither skill waits.";
}
