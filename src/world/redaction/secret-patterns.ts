import { creator as anthropic } from "@secretlint/secretlint-rule-anthropic";
import { creator as aws } from "@secretlint/secretlint-rule-aws";
import { creator as github } from "@secretlint/secretlint-rule-github";
import { creator as npm } from "@secretlint/secretlint-rule-npm";
import { creator as openai } from "@secretlint/secretlint-rule-openai";
import { creator as privateKey } from "@secretlint/secretlint-rule-privatekey";
import { creator as sendgrid } from "@secretlint/secretlint-rule-sendgrid";
import { creator as slack } from "@secretlint/secretlint-rule-slack";
import type { SecretLintRuleContext, SecretLintRuleCreator, SecretLintSourceCode } from "@secretlint/types";

/** Something in a text that looks like a secret. */
export interface SecretHit {
  /** What it seems to be, in words. */
  kind: string;
  text: string;
  /** What comes just before it, if only that gives it away: `DB_PASSWORD=`. */
  lead: string;
}

type RuleOptions = { allows?: string[]; enableIDScanRule?: boolean };

/** secretlint's rules, which know each provider's format. */
const PROVIDERS: readonly [kind: string, rule: SecretLintRuleCreator<RuleOptions>][] = [
  ["Private key", privateKey],
  ["Anthropic key", anthropic],
  ["OpenAI key", openai],
  ["AWS key", aws],
  ["GitHub token", github],
  ["npm token", npm],
  ["Slack token", slack],
  ["SendGrid key", sendgrid],
];

const SECRET_NAME = "(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|secret)[_-]?key)";
const BARE_VALUE = String.raw`(?<text>[^\s"'\x60\\,;&|<>(){}[\]$=*][^\s"'\x60\\,;&|<>(){}[\]]{5,4096})(?<bracket>[({[])?`;

/** What a command or a `.env` file holds, and secretlint has no rule for. `mayBeWord` admits a value with no digit. */
const SHAPES: readonly { kind: string; pattern: RegExp; mayBeWord?: boolean }[] = [
  {
    kind: "API key",
    pattern:
      /(?<![A-Za-z])(?<text>(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|gsk_|hf_|AIza)[\w-]{16,4096})/g,
  },
  { kind: "Web token", pattern: /(?<![A-Za-z_-])(?<text>eyJ[\w-]{8,4096}\.eyJ[\w-]{8,8192}\.[\w-]{8,4096})/g },
  {
    kind: "Part of a private key",
    pattern: /PRIVATE KEY-----\r?\n(?<text>(?:[A-Za-z0-9+/=]{16,100}\r?\n){0,199}[A-Za-z0-9+/=]{16,100})/g,
  },
  { kind: "Authorization header", pattern: /(?<lead>\b(?:Bearer|Basic) )(?<text>[\w.~+/=-]{12,4096})/g },
  {
    kind: "Password in an address",
    pattern: /(?<lead>:\/\/[^\s:/@"'\\]{0,100}:)(?<text>[^\s/@"'\\$<{*][^\s/@"'\\]{2,200})@/g,
    mayBeWord: true,
  },
  {
    kind: "Password or token",
    pattern: new RegExp(`(?<lead>(?:${SECRET_NAME.toUpperCase()}|_KEY|_PASS)=["']?)${BARE_VALUE}`, "g"),
    mayBeWord: true,
  },
  {
    kind: "Password or token",
    pattern: /(?<lead>passw(?:or)?d["']?[ \t]{0,4}[:=][ \t]{0,4}["'])(?<text>[^\s"'\\$<{*][^\s"'\\]{5,200})["']/gi,
    mayBeWord: true,
  },
  {
    kind: "Password or token",
    pattern: new RegExp(
      String.raw`(?<lead>${SECRET_NAME}["']?[ \t]{0,4}[:=][ \t]{0,4}["']?|--[\w-]{0,20}?${SECRET_NAME} ["']?)${BARE_VALUE}`,
      "gi",
    ),
  },
];

/** Unlike any word or number, so that wherever else it occurs it is the same secret. */
export const isDistinctive = (text: string): boolean => text.length >= 8 && /\d/.test(text) && /[a-z]/i.test(text);

/** `process.env.KEY`, `./certs/key.pem`, `sk-...` and `MAX_TOKEN=100000` only say where a secret is, or are none. */
const isHarmless = ({ text, lead }: SecretHit): boolean =>
  /^[a-z_]+(?:\.[a-z_]\w{0,30})+$|^[.~]{0,2}\/[\w.-]+\/|\.\.\.$/i.test(text) ||
  (/^[\d.]+$/.test(text) && !/pass|:\/\//i.test(lead));

/** The rules are run directly, since secretlint's runner is asynchronous and lets a comment in the text turn it off. */
function providerHits(content: string): SecretHit[] {
  const hits: SecretHit[] = [];
  for (const [kind, rule] of PROVIDERS) {
    // A report's range can miss the end of its secret, so the secret is taken from the words of the message.
    const context = {
      createTranslator: () => (id: string, data: object) => ({ id, ...data }),
      report({ message }: { message: Record<string, string> }): void {
        const text = message.KEY ?? message.TOKEN ?? message.URL ?? message.ID;
        if (text && message.id !== "AWSAccountID") hits.push({ kind, text, lead: "" });
      },
    };
    const handlers = rule.create(context as unknown as SecretLintRuleContext, { enableIDScanRule: true });
    handlers.file?.({ content, filePath: "text" } as SecretLintSourceCode);
  }
  return hits;
}

function shapeHits(content: string): SecretHit[] {
  return SHAPES.flatMap(({ kind, pattern, mayBeWord }) =>
    [...content.matchAll(pattern)]
      // Before a bracket, it is code.
      .filter(({ groups }) => groups?.bracket === undefined)
      .map(({ groups }) => ({ kind, text: groups?.text ?? "", lead: groups?.lead ?? "" }))
      .filter((hit) => (mayBeWord || isDistinctive(hit.text)) && !(hit.lead && isHarmless(hit))),
  );
}

/** The likely secrets in a text, the surest first. One may be listed twice. */
export function secretHits(text: string): SecretHit[] {
  // In JSON that is quoted as text, `\n` runs into the next word and `\"` hides a quote.
  const unescaped = text.replace(/\\[nrt]/g, "\n").replaceAll('\\"', '"');
  const readings = unescaped === text ? [text] : [text, unescaped];
  return [...readings.flatMap(providerHits), ...readings.flatMap(shapeHits)];
}
