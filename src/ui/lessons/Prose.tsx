import { Children, type ReactNode } from "react";
import { inLanguage } from "../../analysis";
import { useLanguage } from "../../app/lessons";
import type { Wording } from "../../model";

const CJK = "[\\p{Script=Han}\\u3000-\\u303f\\uff00-\\uffef]";
/** YAML folds a long line with a space, which Chinese does not have between words. */
const FOLD = new RegExp(`(?<=${CJK})\\s+(?=${CJK})`, "gu");

/** Only **bold** and `code` mean anything. All else is text. */
function marked(text: string): ReactNode {
  return Children.toArray(
    text.split(/(`[^`]+`|\*\*.+?\*\*)/s).map((part, index) => {
      if (index % 2 === 0) return part.replace(FOLD, "");
      return part.startsWith("`") ? <code>{part.slice(1, -1)}</code> : <strong>{marked(part.slice(2, -2))}</strong>;
    }),
  );
}

export function Phrase({ wording }: { wording: Wording }): ReactNode {
  const { text, language } = inLanguage(wording, useLanguage());
  return <span lang={language}>{marked(text)}</span>;
}

/** `lead` opens the first paragraph. */
export function Prose({ wording, lead }: { wording: Wording | undefined; lead?: ReactNode }): ReactNode {
  const { text, language } = inLanguage(wording ?? {}, useLanguage());
  return text.split(/\n\s*\n/).map((paragraph, index) => (
    <p key={index}>
      {index === 0 && lead}
      <span lang={language}>{marked(paragraph)}</span>
    </p>
  ));
}
