import type { Command } from "../../app/shell/commands";

/** The words by which people ask for a job, by the group of its commands. */
const GROUP_KEYWORDS: Record<string, string> = {
  Scenarios: "simulate simulation test",
  Lessons: "learn teach tutorial course",
};

/** Other words for those that titles use. */
const SYNONYMS: [word: RegExp, others: string][] = [
  [/^(add an?|new)\b/, "create make add new"],
  [
    /\b(add a (skill|fact|trigger|view)|link to|edit the selection|empty project|folder of skills)\b/,
    "design build edit",
  ],
  [/\b(recording|finding|what if|another session)\b/, "debug audit investigate"],
  [/\b(take the lessons|keyboard shortcuts|glossary)\b/, "help manual docs learn"],
  [/^open\b/, "import load"],
  [/^delete\b/, "remove"],
  [/\blight and dark\b/, "theme"],
];

function keywordsOf({ group, title }: Command): string[] {
  const others = SYNONYMS.filter(([word]) => word.test(title.toLowerCase())).map(([, words]) => words);
  return [group.toLowerCase(), GROUP_KEYWORDS[group] ?? "", ...others].join(" ").split(" ");
}

/** The commands that have all the lower-case `words`: first in their titles, then in what they are for. */
export function findCommands<T extends Command>(commands: readonly T[], words: readonly string[]): T[] {
  const isNamed = ({ title }: T, word: string): boolean => title.toLowerCase().includes(word);
  const isMeant = (command: T, word: string): boolean =>
    isNamed(command, word) || keywordsOf(command).some((keyword) => keyword.startsWith(word));
  const having = (has: typeof isNamed): T[] => commands.filter((command) => words.every((word) => has(command, word)));
  return [...new Set([...having(isNamed), ...having(isMeant)])];
}
