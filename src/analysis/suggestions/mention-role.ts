import type { Skill } from "../../model";
import type { Mention } from "./mentions";
import type { Sentence } from "./sentences";

/**
 * What a sentence says of the skill that it names, seen from the skill whose text it is.
 * `follows-previous` orders it after the skill named just before it; `rival` is a stand-in for the text's own skill.
 */
export type MentionRole = "earlier" | "later" | "follows-previous" | "rival" | "related" | "example";

const THIS = String.raw`(?:(?:using|running|invoking|starting) )?this\b`;
const STARTING = String.raw`(?:${THIS}|(?:you )?(?:start|begin|proceed|continu)\w*(?! \w))`;
const FINISHING = String.raw`(?:${THIS}|(?:you are |you're |all \w+ (?:are )?)?(?:done|finish\w*|complet\w*)\b)`;
const VERB = `(?:(?:you |have |run|running|ran|use|using|invoke|invoking|call|calling|completing|finishing|apply|with|to|the) ?)*`;

/** Each is tried on the sentence with the name replaced by `§` and other skills' names by `¶`. The first to match wins. */
const RULES: readonly (readonly [MentionRole, string])[] = [
  ["example", `^(?:[✅❌✓✗]|(?:good|bad|examples?):)`],
  [
    "rival",
    String.raw`§[^.;]* (?:instead|rather than this)\b|\b(?:instead of|rather than|alternative to|unlike) ${VERB}§`,
  ],
  ["earlier", String.raw`\b(?:not|never|don't)\b[^,;:]* (?:without|until|before) ${VERB}§`],
  ["related", String.raw`\b(?:not|never|don't|without|no need to|avoid)\b(?! already| yet)[^,;:]*§`],
  ["follows-previous", `¶(?: first)?,? (?:(?:and )?then|before|followed by|→|->) ${VERB}§`],
  [
    "related",
    `§(?: first)?,? (?:(?:and )?then(?! ${VERB}this)|before ${VERB}¶|followed by|→|->)|¶,? (?:after|requires) ${VERB}§|§ (?:after|requires) ${VERB}¶`,
  ],
  ["earlier", `§[^.;]* before ${STARTING}|^before ${STARTING}.*§|§(?: first)?,? (?:and )?then ${VERB}this`],
  ["later", String.raw`§[^.;]* after ${THIS}|^(?:after|once|when) ${FINISHING}.*§|\b(?:after this|afterwards?)\b.*§`],
  // A condition, or some other moment than this skill's start, makes it advice and not a rule.
  ["related", String.raw`^(?:\w+: )?(?:if(?! you have(?:n't| not))|unless|optional\w*|before (?!${VERB}§))\b`],
  [
    "earlier",
    String.raw`\b(?:after|once|requires?|depends on|builds on|follows|assumes|needs|(?:output|results?) (?:of|from)|(?:created|produced|generated|written|made) (?:by|via|with)) ${VERB}§`,
  ],
  [
    "earlier",
    String.raw`§ (?:first\b|(?:must|should) (?:have |be )?(?:already )?(?:run|done|complete))|^first,? ${VERB}§|^(?:prerequisites?|required background|requires|depends on)\b.*§|^(?:ensure|make sure)\b.*\buse §`,
  ],
  [
    "later",
    String.raw`\b(?:before|prior to|then|next|finally|followed by|hands? (?:it )?(?:off|over)|proceed|continue|move on|feeds? into|leads to),?:? ${VERB}§|§ (?:next\b|afterwards?\b|is the next)`,
  ],
  ["later", String.raw`\b(?:next steps?|hand-?off|transition to|terminal state|required sub-skill)\b.*§`],
];
const PATTERNS = RULES.map(([reading, source]) => ({ reading, pattern: new RegExp(source, "u") }));

const EARLIER_HEADING = /^\W*(?:prerequisites?|requires|depends on|before (?:you )?(?:start|begin)\w*)\W*$/i;
const LATER_HEADING =
  /^\W*(?:next(?: steps?)?|what(?:'s| comes) next|afterwards|hand-?off|finish(?:ing)?|when (?:done|finished))\W*$/i;
/** Only the words near a name say anything about it, and this bounds the patterns' work. */
const WINDOW = 200;

function masked({ text }: Sentence, mentions: readonly Mention[], subject: Mention, host: Skill): string {
  const [from, to] = [Math.max(0, subject.start - WINDOW), subject.end + WINDOW];
  let [result, position] = ["", from];
  for (const mention of mentions.filter(({ start, end }) => start >= from && end <= to)) {
    result += text.slice(position, mention.start).replace(/[§¶]/g, "");
    result += mention === subject ? "§" : mention.skill === host ? "this" : "¶";
    position = mention.end;
  }
  return (result + text.slice(position, to))
    .toLowerCase()
    .replace(/[`*[\]]|\([^()§]*\)/g, "")
    .replace(/\s+/g, " ")
    .replace(/(?:[\w-]+:|[\w./-]*\/)?([§¶])(?:\/[\w./-]*\w)?(?: skill\b)?/g, "$1")
    .replace(/^[ >|+-]*(?:\d+[.)] )?/, "")
    .replace(/\bthis skill\b/g, "this");
}

export function roleOfMention(
  sentence: Sentence,
  mentions: readonly Mention[],
  subject: Mention,
  host: Skill,
): MentionRole {
  // In "requires a, b and c", what is said of the first is said of all.
  const text = masked(sentence, mentions, subject, host).replace(/(?:¶(?:,? and|,) (?:the )?)+§/, "§");
  const reading = PATTERNS.find(({ pattern }) => pattern.test(text))?.reading;
  const heading = sentence.heading.slice(0, WINDOW);
  const found =
    reading ?? (EARLIER_HEADING.test(heading) ? "earlier" : LATER_HEADING.test(heading) ? "later" : "related");
  // "Requires a or b" requires neither.
  return found === "earlier" && /¶,? or (?:the )?§|§,? or (?:the )?¶/.test(text) ? "related" : found;
}
