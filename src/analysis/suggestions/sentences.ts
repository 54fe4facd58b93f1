import { LINE_END } from "../sources";

export interface Sentence {
  /** Keeps the line breaks of hard-wrapped text. */
  text: string;
  line: number;
  /** The nearest heading above, or the label that leads its list. */
  heading: string;
}

const FENCE = /^\s*(`{3,}|~{3,})/;
const HEADING = /^#{1,6}\s+(.*)/;
const LABEL = /^\s*(?:\*\*[^*]{1,60}\*\*:?|[^.:*]{1,60}:)\s*$/;
const BLOCK_START = /^\s*(?:[-*+>|]\s|\d+[.)]\s|\*\*)/;
const SENTENCE_END = /(?<=[。！？])|(?<=[^\d\s.][.!?][*"”)]{0,3}\s)(?<!\b(?:e\.g|i\.e|vs)\.\s)(?=\S)/u;

export const breaksIn = (text: string): number => text.split("\n").length - 1;

/** The prose of some Markdown, without its code blocks. Lines count from 0. */
export function sentencesOf(markdown: string, isWanted: (paragraph: string) => boolean): Sentence[] {
  const paragraphs: Sentence[] = [];
  let [heading, label] = ["", ""];
  let fence: string | undefined;
  let open: Sentence | undefined;
  markdown.split(LINE_END).forEach((text, line) => {
    const mark = FENCE.exec(text)?.[1];
    const title = HEADING.exec(text)?.[1];
    if (fence !== undefined || mark !== undefined) {
      fence = fence === undefined ? mark : mark?.startsWith(fence) ? undefined : fence;
      open = undefined;
    } else if (title !== undefined || text.trim() === "") {
      if (title !== undefined) [heading, label] = [title, ""];
      open = undefined;
    } else if (open && !BLOCK_START.test(text)) {
      open.text += `\n${text}`;
    } else {
      const isItem = /^\s*(?:[-*+]|\d+[.)])\s/.test(text);
      open = { text, line, heading: (isItem && label) || heading };
      paragraphs.push(open);
      if (!isItem) label = LABEL.test(text) ? text : "";
    }
  });
  return paragraphs
    .filter(({ text }) => isWanted(text))
    .flatMap((paragraph) => {
      let { line } = paragraph;
      return paragraph.text.split(SENTENCE_END).map((text) => {
        const sentence = { ...paragraph, text, line };
        line += breaksIn(text);
        return sentence;
      });
    });
}
