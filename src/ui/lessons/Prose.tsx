import { Children, type ReactNode } from "react";
import { inLanguage } from "../../analysis";
import { useLanguage } from "../../app/lessons/lessons";
import type { Wording } from "../../model";
import { Word } from "../widgets/Glossed";
import { useGlossaryTranslation } from "../widgets/glossary-translation";
import { firstUses } from "./prose-terms";

const CJK = "[\\p{Script=Han}\\u3000-\\u303f\\uff00-\\uffef]";
/** YAML folds a long line with a space, which Chinese does not have between words. */
const FOLD = new RegExp(`(?<=${CJK})\\s+(?=${CJK})`, "gu");

/** Only **bold** and `code` mean anything. All else is text. */
function marked(text: string, show: (plain: string) => ReactNode = (plain) => plain): ReactNode {
  return Children.toArray(
    text.split(/(`[^`]+`|\*\*.+?\*\*)/s).map((part, index) => {
      if (index % 2 === 0) return show(part.replace(FOLD, ""));
      return part.startsWith("`") ? (
        <code>{part.slice(1, -1)}</code>
      ) : (
        <strong>{marked(part.slice(2, -2), show)}</strong>
      );
    }),
  );
}

export function Phrase({ wording }: { wording: Wording }): ReactNode {
  const { text, language } = inLanguage(wording, useLanguage());
  return <span lang={language}>{marked(text)}</span>;
}

interface ProseProps {
  wording: Wording | undefined;
  /** Opens the first paragraph. */
  lead?: ReactNode;
  /** What the step has said above. Its terms are not marked again. */
  after?: (Wording | undefined)[];
}

/** The first use of each term explains itself. */
export function Prose({ wording, lead, after = [] }: ProseProps): ReactNode {
  const wanted = useLanguage();
  const { text, language } = inLanguage(wording ?? {}, wanted);
  const split = firstUses(useGlossaryTranslation()?.terms);
  const withTerms = (plain: string): ReactNode =>
    split(plain).map((part) =>
      typeof part === "string" ? (
        part
      ) : (
        <Word key={part.term} of={part.term} isStop>
          {part.text}
        </Word>
      ),
    );
  for (const said of after) marked(inLanguage(said ?? {}, wanted).text, withTerms);
  return text.split(/\n\s*\n/).map((paragraph, index) => (
    <p key={index}>
      {index === 0 && lead}
      <span lang={language}>{marked(paragraph, withTerms)}</span>
    </p>
  ));
}
