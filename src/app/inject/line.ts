import { type Parsed, parsed, unreadable } from "../../model";
import { BLANK_INJECTION, type Injection } from "./injection";

const WORD = /"[^"]*"|'[^']*'|=+|[^\s=]+/g;
const VERBS = ["infer", "retract", "signal"] as const;
const STARTS_AS_NUMBER = /^[+-]?\.?\d/;

export const wordsOf = (line: string): string[] => line.match(WORD) ?? [];
export const isEquals = (word: string | undefined): boolean => word === "=" || word === "==";

/** Takes a leading word such as `infer` off the line, unless it is itself the key. */
function takeLead(words: string[], lead: string): boolean {
  const isLead = words[0]?.toLowerCase() === lead && !isEquals(words[1]);
  if (isLead) words.shift();
  return isLead;
}

/** Takes `infer NOT key` or `key = value` off the line. Whatever has not been typed yet is left empty. */
export function takeHead(words: string[]): Injection & { awaitsValue: boolean } {
  const type = VERBS.find((verb) => takeLead(words, verb)) ?? "observe";
  const isReport = type === "observe" || type === "infer";
  const isNegated = isReport && takeLead(words, "not");
  const subject = isEquals(words[0]) ? "" : (words.shift() ?? "");
  const assigns = isReport && !isNegated && isEquals(words[0]);
  const value = assigns ? (words.splice(0, 2)[1] ?? "") : isNegated ? "false" : "";
  return { ...BLANK_INJECTION, type, subject, value, awaitsValue: assigns && value === "" };
}

function takeDetail(words: string[], subject: string): Parsed<[keyof Omit<Injection, "type">, string]> {
  const word = words.shift() ?? "";
  const keyword = word.toLowerCase();
  if (keyword === "from" || keyword === "for") {
    const text = words.shift()?.replace(/^(["'])(.*)\1$/, "$2");
    if (text !== undefined) return parsed([keyword === "from" ? "source" : "lifetime", text]);
    return unreadable(
      `"${word}" needs ${keyword === "from" ? "a source, such as camera_2" : "a lifetime, such as 30s"}`,
    );
  }
  if (takeLead(words, "ago")) return parsed(["delay", word]);
  if (!STARTS_AS_NUMBER.test(word)) {
    return unreadable(`"${word}" is out of place: write ${subject} = value, then 0.9, from SOURCE, 5s ago or for 30s`);
  }
  if (/[a-z]$/i.test(word)) return unreadable(`write "${word} ago" for a late report, or "for ${word}" for a lifetime`);
  return parsed(["confidence", word]);
}

/** Reads `door = open 0.9 from camera_2 5s ago for 1m`. The fields are checked when they become an event. */
export function parseInjectLine(line: string): Parsed<Injection> {
  const words = wordsOf(line);
  const { awaitsValue, ...injection } = takeHead(words);
  const { type, subject } = injection;
  if (subject === "") return unreadable(type === "signal" ? "name the signal" : "name a fact");
  if (awaitsValue) return unreadable(`give ${subject} a value after =`);
  if (/^["']/.test(injection.value) && !/^(["']).*\1$/.test(injection.value)) {
    return unreadable(`the quote in ${injection.value} is not closed`);
  }
  if (type === "signal") injection.subject = subject.replace(/^(["'])(.*)\1$/, "$2");
  while (words.length > 0) {
    const detail = takeDetail(words, subject);
    if (!detail.ok) return detail;
    const [field, text] = detail.value;
    if (injection[field] !== "") return unreadable(`the ${field} is given twice: ${injection[field]} and ${text}`);
    if ((type === "retract" || type === "signal") && field !== "source") {
      return unreadable(`${type} takes a source, but no ${field}`);
    }
    injection[field] = text;
  }
  return parsed(injection);
}
