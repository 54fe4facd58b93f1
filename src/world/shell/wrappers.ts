// Programs that run another: `sudo`, `npx`, `bash -c`.
import type { Dialect, ShellOptions } from "./script";

interface Wrapper {
  /** The words that start it. */
  name: RegExp;
  /** Options whose value is the next word. */
  valued?: RegExp;
  /** How many plain words come before the command. */
  operands?: number;
  /** The command comes only after this word. */
  after?: RegExp;
  /** The word after this one is a script. */
  script?: RegExp;
  /** It changes only how the command runs, so no pattern needs to see it. */
  isPrefix?: true;
}

const WRAPPERS: readonly Wrapper[] = [
  { name: /^(?:sudo|doas)(?= )/, valued: /^-[ugCDhpRT]$|^--(?:user|group|chdir)$/, isPrefix: true },
  { name: /^env(?= )/, valued: /^-[uC]$|^--(?:unset|chdir)$/, isPrefix: true },
  { name: /^g?timeout(?= )/, valued: /^-[sk]$|^--(?:signal|kill-after)$/, operands: 1, isPrefix: true },
  { name: /^g?time(?= )/, valued: /^-[fo]$/, isPrefix: true },
  { name: /^(?:nice|nohup|exec|builtin|command(?! -[vV]))(?= )/, valued: /^-[na]$/, isPrefix: true },
  { name: /^(?:stdbuf|setsid|caffeinate|unbuffer|xvfb-run|cross-env)(?= )/, valued: /^-[oe]$/ },
  { name: /^xargs(?= )/, valued: /^-[IJLnPsdEa]$/ },
  { name: /^rtk(?: (?:proxy|test|err|summary))?(?= )/ },
  { name: /^(?:npx|bunx|uvx|(?:npm|pnpm|yarn|bundle) (?:exec|dlx))(?= )/, valued: /^-p$|^--(?:package|from|with)$/ },
  {
    name: /^(?:uv|poetry|pdm|pipenv|pixi|conda) run(?= )/,
    valued: /^-[np]$|^--(?:with|python|project|directory|extra|group|package|env-file|name)$/,
  },
  {
    name: /^(?:docker|podman)(?: compose)? exec(?= )|^docker compose run(?= )/,
    valued: /^-[euwv]$|^--(?:env|user|workdir|volume)$/,
    operands: 1,
  },
  { name: /^direnv exec(?= )/, operands: 1 },
  { name: /^nix run(?= )/ },
  { name: /^nix (?:develop|shell)(?= )/, after: /^(?:-c|--command)$/ },
  { name: /^nix-shell(?= )/, script: /^--(?:run|command)$/ },
  { name: /^mise (?:exec|x)(?= )/, after: /^--$/, script: /^(?:-c|--command)$/ },
];

const ANY_WRAPPER = new RegExp(`^(?:${WRAPPERS.map(({ name }) => name.source).join("|")})`);
const SHELL = /^(?:(?:ba|z|da|k)?sh|pwsh|powershell|cmd)$/i;
const GIT_VALUED = /^-[Cc]$|^--(?:git-dir|work-tree|namespace|config-env)$/;
const ASSIGNMENT = /^\w+=/;
const MOST_WRAPPERS = 8;

/** A script that a command hands to a shell. Without `text`, the shell reads it from its input. */
interface InnerScript {
  dialect: Dialect;
  text: string | undefined;
  options?: ShellOptions;
}

interface Unwrapped {
  /** The command without its prefixes, and then without each launcher. */
  forms: (readonly string[])[];
  script: InnerScript | undefined;
}

const programOf = (path: string): string =>
  /[\\/.]/.test(path) ? path.replace(/^.*[\\/]/s, "").replace(/\.(?:exe|cmd|bat)$/i, "") : path;

function afterOptions(words: readonly string[], valued: RegExp | undefined): readonly string[] {
  let at = 0;
  for (let word = words[0]; word?.startsWith("-") || ASSIGNMENT.test(word ?? ""); word = words[at])
    at += valued?.test(word as string) ? 2 : 1;
  return words.slice(at);
}

/** What the arguments of `set`, or of a shell, turn on and off. */
export function optionsIn(words: readonly string[]): ShellOptions {
  const options: ShellOptions = {};
  for (const [index, word] of words.entries()) {
    if (word === "--") break;
    if (!/^[-+][a-zA-Z]+$/.test(word)) continue;
    const named = word.endsWith("o") ? words[index + 1] : undefined;
    if (word.includes("e") || named === "errexit") options.errexit = word.startsWith("-");
    if (named === "pipefail") options.pipefail = word.startsWith("-");
  }
  return options;
}

function scriptOfShell([program = "", ...rest]: readonly string[]): InnerScript | undefined {
  if (/^(?:pwsh|powershell|cmd)$/i.test(program)) {
    const at = rest.findIndex((word) => /^(?:-c|-command|\/\/?c)$/i.test(word));
    return at < 0 ? undefined : { dialect: "powershell", text: rest.slice(at + 1).join(" ") };
  }
  if (!/^(?:ba|z|da|k)?sh$/.test(program)) return undefined;
  const operands = afterOptions(rest, /^-[a-z]*o$/);
  const flags = rest.slice(0, rest.length - operands.length);
  const hasText = flags.some((flag) => /^-[a-z]*c[a-z]*$/.test(flag));
  if (hasText !== operands.length > 0 || flags.includes("-n")) return undefined;
  return { dialect: "bash", text: operands[0], options: optionsIn(flags) };
}

function wrappedBy({ name, valued, operands = 0, after, script }: Wrapper, words: readonly string[]): string[] {
  const start = name.exec(words.slice(0, 4).join(" "))?.[0] ?? "";
  const rest = words.slice(start.split(" ").length);
  if (after || script) {
    const at = rest.findIndex((word) => after?.test(word) || script?.test(word));
    if (at < 0) return [];
    return after?.test(rest[at] as string) ? rest.slice(at + 1) : ["sh", "-c", ...rest.slice(at + 1, at + 2)];
  }
  const [program, ...args] = afterOptions(rest, valued).slice(operands);
  if (program === undefined) return [];
  if (start !== "nix run") return [program, ...args];
  return [program.replace(/^.*#/, ""), ...args.slice(args.indexOf("--") + 1)];
}

export function unwrap(written: readonly string[]): Unwrapped {
  const forms: (readonly string[])[] = [];
  let words = written;
  for (let count = 0; ; count++) {
    const program = programOf(words[0] ?? "");
    if (program !== words[0]) words = [program, ...words.slice(1)];
    const start = words.slice(0, 4).join(" ");
    const isWrapped = count < MOST_WRAPPERS && ANY_WRAPPER.test(start);
    const wrapper = isWrapped ? WRAPPERS.find(({ name }) => name.test(start)) : undefined;
    const inner = wrapper ? wrappedBy(wrapper, words) : [];
    if (inner.length === 0) break;
    if (!wrapper?.isPrefix) forms.push(words);
    words = inner;
  }
  forms.push(words);
  if (words[0] === "git" && words[1]?.startsWith("-")) {
    const rest = afterOptions(words.slice(1), GIT_VALUED);
    if (rest.length > 0 && !words.slice(0, -rest.length).includes("--help")) forms.push(["git", ...rest]);
  }
  return { forms, script: SHELL.test(words[0] ?? "") ? scriptOfShell(words) : undefined };
}
