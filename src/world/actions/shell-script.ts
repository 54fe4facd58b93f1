/** One program that a shell script runs. */
export interface ShellCommand {
  /** Its words without quotes, wrappers or the program's folder. A quoted phrase is `…`, since it is only data. */
  text: string;
  /** The same, with each quoted phrase whole. */
  words: readonly string[];
  /** Where it ends in the script. */
  end: number;
  /** Whether its output goes into another command, whose exit code then stands for both. */
  isPiped: boolean;
}

/** The script itself, or a `$(…)`, `(…)` or pair of backticks within it. */
interface Level {
  words: string[];
  word: string | undefined;
  isQuoted: boolean;
  endsAtBacktick?: boolean;
}

const HEREDOC = /<<-?[ \t]*["'\\]?([\w.-]+)["']?/y;
const REDIRECTION = /[<>]&|&>|<<</y;
const ARITHMETIC = /\$\(\([^()]*\)\)/y;
const ESCAPED_STRING = /\$'([^'\\]*(?:\\.[^'\\]*)*)'?/sy;
const PLAIN = /[^\s"'`\\$#;&|()<>]+/y;
const WRAPPER = /^(?:\w+=|(?:!|\{|if|then|else|elif|do|while|until|time|sudo|env|nohup|exec|nice|g?timeout)$)/;
const WRAPPER_OPTION = /^(?:-|\d[\d.]*[smh]?$)/;
const MOST_SHELLS_DEEP = 3;

const newLevel = (): Level => ({ words: [], word: undefined, isQuoted: false });

function unwrapped(words: string[]): string[] {
  const first = words.findIndex((word, index) => !WRAPPER.test(word) && !(index > 0 && WRAPPER_OPTION.test(word)));
  const program = words[first];
  if (program === undefined || program === "}" || program === "fi" || program === "done") return [];
  return [program.slice(program.lastIndexOf("/") + 1), ...words.slice(first + 1)];
}

class Scanner {
  readonly commands: ShellCommand[] = [];
  readonly #script: string;
  readonly #depth: number;
  readonly #outer: Level[] = [];
  #level = newLevel();
  #heredocs: string[] = [];
  #at = 0;

  constructor(script: string, depth: number) {
    this.#script = script;
    this.#depth = depth;
    while (this.#at < script.length) this.#read();
    this.#endCommand(false);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#script);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  /** Leaves `mark` unread. */
  #takeUntil(mark: string): string {
    const from = this.#at;
    const found = this.#script.indexOf(mark, from);
    this.#at = found < 0 ? this.#script.length : found;
    return this.#script.slice(from, this.#at);
  }

  #add(text: string): void {
    this.#level.word = (this.#level.word ?? "") + text;
  }

  #endWord(): void {
    if (this.#level.word !== undefined) this.#level.words.push(this.#level.word);
    this.#level.word = undefined;
  }

  #endCommand(isPiped: boolean): void {
    this.#endWord();
    const words = unwrapped(this.#level.words);
    this.#level.words = [];
    const [program, option = "", script] = words;
    if (program === undefined) return;
    const isShell = /^(?:ba|z)?sh$/.test(program) && /^-\w*c$/.test(option) && this.#depth < MOST_SHELLS_DEEP;
    if (isShell && script !== undefined) {
      for (const inner of new Scanner(script, this.#depth + 1).commands)
        this.commands.push({ ...inner, end: this.#at, isPiped: isPiped || inner.isPiped });
      return;
    }
    this.commands.push({
      text: words.map((word) => (/\s/.test(word) ? "…" : word)).join(" "),
      words,
      end: this.#at,
      isPiped,
    });
  }

  #skipHeredocs(): void {
    for (const mark of this.#heredocs) {
      for (let line = ""; line.trim() !== mark && this.#at < this.#script.length; this.#at++)
        line = this.#takeUntil("\n");
    }
    this.#heredocs = [];
  }

  #enter(): void {
    this.#outer.push(this.#level);
    this.#level = newLevel();
  }

  #read(): void {
    const plain =
      this.#take(PLAIN)?.[0] ??
      this.#take(REDIRECTION)?.[0] ??
      (this.#take(ARITHMETIC) ? "…" : undefined) ??
      (this.#level.isQuoted ? undefined : this.#take(ESCAPED_STRING)?.[1]);
    if (plain !== undefined) {
      this.#add(plain);
      return;
    }
    const heredoc = this.#level.isQuoted ? undefined : this.#take(HEREDOC)?.[1];
    if (heredoc !== undefined) {
      this.#heredocs.push(heredoc);
      return;
    }
    const character = this.#script[this.#at++] as string;
    const next = this.#script[this.#at] ?? "";
    if (character === "\\") {
      if (next !== "\n") this.#add(next);
      this.#at++;
    } else if (character === "$" && next === "(") {
      this.#at++;
      this.#add("…");
      this.#enter();
    } else if (character === "`" && this.#level.endsAtBacktick) {
      this.#endCommand(false);
      this.#level = this.#outer.pop() ?? this.#level;
    } else if (character === "`") {
      this.#add("…");
      this.#enter();
      this.#level.endsAtBacktick = true;
    } else if (character === '"') this.#level.isQuoted = !this.#level.isQuoted;
    else if (this.#level.isQuoted) this.#add(character);
    else this.#readSyntax(character, next);
  }

  #readSyntax(character: string, next: string): void {
    if (character === "'") {
      this.#add(this.#takeUntil("'"));
      this.#at++;
    } else if (character === "#" && this.#level.word === undefined) this.#takeUntil("\n");
    else if (character === "(") this.#enter();
    else if (";&|)\n".includes(character)) {
      this.#endCommand(character === "|" && next !== "|");
      if (character === "|" && next === "|") this.#at++;
      if (character === ")") this.#level = this.#outer.pop() ?? this.#level;
      if (character === "\n") this.#skipHeredocs();
    } else if (/\s/.test(character)) this.#endWord();
    else this.#add(character);
  }
}

/** The commands of a script, in order. Quoted text, comments and here-documents run nothing. */
export const shellCommands = (script: string): ShellCommand[] => new Scanner(script, 0).commands;
