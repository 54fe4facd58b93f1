import { type Dialect, type Flow, list, maybe, type ShellCommand, type Status, TooComplex } from "./script";
import { unwrap } from "./wrappers";

const MOST_COMMANDS = 2000;
const MOST_LEVELS = 48;
/** All that may be parsed for one script, with the scripts that it hands to other shells. */
const MOST_CHARACTERS = 500_000;

const CANNOT_FAIL = /^(?:echo|printf|true|:|pwd|export|unset|local|sleep)$/;
/** These cannot fail when they are given no file. */
const FILTER = /^(?:head|tail|cat|sort|uniq|wc)$/;
const NO_FILE = /^\S+(?: -\S+| \+?\d+)*$/;
const HARMLESS_REDIRECTION = /&[\d-]$|\/dev\/null$/;

/** A command as a parser finds it. */
interface Written {
  words: readonly string[];
  /** Such as `> out.txt`. */
  redirections: readonly string[];
  /** Its here-document. */
  input?: string | undefined;
  end: number;
}

const shown = (words: readonly string[]): string[] => words.map((word) => (/\s/.test(word) ? "…" : word));

function fixedStatusOf(words: readonly string[], redirections: readonly string[]): Status | undefined {
  if (words[0] === "false") return "failed";
  const isSure = CANNOT_FAIL.test(words[0] ?? "") || (FILTER.test(words[0] ?? "") && NO_FILE.test(words.join(" ")));
  return isSure && redirections.every((each) => HARMLESS_REDIRECTION.test(each)) ? "succeeded" : undefined;
}

/** Collects a script's commands for the parser of either dialect, and keeps the work within bounds. */
export class ScriptBuilder {
  readonly commands: ShellCommand[] = [];
  readonly #parsers: Record<Dialect, (text: string, builder: ScriptBuilder) => Flow>;
  #level = 0;
  #characters = 0;
  /** While a script within a command is read, where that command ends. */
  #outerEnd: number | undefined;

  constructor(parsers: Record<Dialect, (text: string, builder: ScriptBuilder) => Flow>) {
    this.#parsers = parsers;
  }

  /** `end` is given for a script that is an argument, whose own positions mean nothing outside it. */
  script(dialect: Dialect, text: string, end?: number): Flow {
    this.#characters += text.length;
    if (this.#characters > MOST_CHARACTERS) throw new TooComplex();
    const outer = this.#outerEnd;
    this.#outerEnd ??= end;
    const flow = this.nested(() => this.#parsers[dialect](text, this));
    this.#outerEnd = outer;
    return flow;
  }

  nested<T>(read: () => T): T {
    if (++this.#level > MOST_LEVELS) throw new TooComplex();
    const result = read();
    this.#level--;
    return result;
  }

  /** Marks the commands from this step on as writing into a pipe. */
  pipeFrom(step: number): void {
    for (const command of this.commands.slice(step)) command.isPiped = true;
  }

  command({ words: written, redirections, input, end }: Written): Flow {
    const { forms: stages, script } = unwrap(written);
    const forms = stages.map((form) => shown(form).concat(redirections).join(" "));
    const inner = script?.text ?? input;
    const flow =
      script && inner !== undefined
        ? this.#shell(forms.slice(0, -1), () => [
            { kind: "set", options: script.options ?? {} },
            this.script(script.dialect, inner, end),
          ])
        : this.#run(forms, stages.at(-1) ?? [], redirections, end);
    // With no input, xargs may run nothing.
    return stages.some((form) => form[0] === "xargs") ? maybe(flow) : flow;
  }

  /** The last command of a shell stands for the launchers that started the shell too. */
  #shell(launchers: readonly string[], read: () => Flow[]): Flow {
    const first = this.commands.length;
    const body = list(...read());
    const last = this.commands.slice(first).at(-1);
    if (last) last.forms = [...launchers, ...last.forms];
    return { kind: "process", of: "shell", body };
  }

  #run(forms: readonly string[], words: readonly string[], redirections: readonly string[], end: number): Flow {
    const step = this.commands.length;
    if (step >= MOST_COMMANDS) throw new TooComplex();
    const latest = Math.max(this.#outerEnd ?? end, this.commands.at(-1)?.end ?? 0);
    this.commands.push({ text: forms[0] ?? "", forms, words, end: latest, isPiped: false });
    return { kind: "run", step, always: fixedStatusOf(words, redirections) };
  }
}
