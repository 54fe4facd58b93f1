// The part of PowerShell's grammar that decides what runs: statements, chains, pipes, blocks and quoting.
import type { ScriptBuilder } from "./builder";
import { EITHER, exitStatus, type Flow, LAST_STATUS, list, maybe, repeated, type Status, SUCCESS } from "./script";

const SPACE = /(?:[^\S\n]|`\r?\n|<#[\s\S]*?(?:#>|$)|#[^\n]*)+/y;
const LINE_BREAK = /\n/y;
const SEPARATOR = /[;\n]|&(?!&)(?=\s*(?:[;\n]|$))/y;
const CHAIN = /&&|\|\|/y;
const PIPE = /\|(?!\|)/y;
const CALL_OPERATOR = /&(?!&)|\.(?=\s)/y;
const ASSIGNMENT = /(?:\[[\w.[\]]{1,80}\])?\$[\w:.]+[^\S\n]*[-+]?=/y;
const KEYWORD = /(?:if|try|foreach|for|while|do|switch|function|exit|return|throw)(?=[\s({;}]|$)/iy;
const REDIRECTION = /[\d*]?>>?(?:&\d)?/y;
const PLAIN = /(?:[^\s;|&(){}'"`$@>]|[$@](?![('"{]))+/y;
const LITERAL = /@'\r?\n([\s\S]*?)(?:\r?\n'@|$)|'((?:[^']+|'')*)'?|`([\s\S]?)|(\$\{[^}]*\}?)/y;
const STATUS_TEST = /\(\s*(?:(\$\?|\$LASTEXITCODE -eq 0)|(?:-not |!\s*)\$\?|\$LASTEXITCODE(?: -ne 0)?)\s*\)/iy;
const CMDLET = /^[A-Z][a-z]+-[A-Z]\w+$/;
const VALUE = /^[$@'"([{\d-]/;

class PowerShellReader {
  readonly #source: string;
  readonly #builder: ScriptBuilder;
  /** Whether a failing cmdlet may end the script. */
  readonly #mayStop: boolean;
  #at = 0;

  constructor(source: string, builder: ScriptBuilder) {
    this.#source = source;
    this.#builder = builder;
    this.#mayStop = /ErrorAction\w*\W+Stop/i.test(source);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#source);
    if (found) this.#at = pattern.lastIndex;
    return found;
  }

  #token(pattern: RegExp): RegExpExecArray | null {
    this.#take(SPACE);
    return this.#take(pattern);
  }

  #skipLines(): void {
    while (this.#token(LINE_BREAK));
  }

  /** Takes what continues a statement, which may be on a later line. */
  #continuation(pattern: RegExp): boolean {
    const from = this.#at;
    this.#skipLines();
    if (this.#take(pattern)) return true;
    this.#at = from;
    return false;
  }

  /** Reads up to the closing bracket, and past it. */
  statements(closing?: string): Flow {
    return this.#builder.nested(() => {
      const items: Flow[] = [];
      while (this.#at < this.#source.length) {
        if (this.#token(SEPARATOR)) continue;
        const from = this.#at;
        if (!/[)}]/.test(this.#source[from] ?? ")")) items.push(this.#statement());
        if (this.#at === from && this.#source[this.#at++] === closing) break;
      }
      return { kind: "list", items };
    });
  }

  #block(): Flow {
    return this.#continuation(/\{/y) ? this.statements("}") : SUCCESS;
  }

  #condition(): Flow {
    const test = this.#token(STATUS_TEST);
    if (test) return test[1] ? LAST_STATUS : { kind: "not", body: LAST_STATUS };
    return this.#token(/\(/y) ? list(this.statements(")"), EITHER) : EITHER;
  }

  #if(): Flow {
    const [test, yes] = [this.#condition(), this.#block()];
    if (this.#continuation(/elseif\b/iy)) return { kind: "if", test, yes, no: this.#builder.nested(() => this.#if()) };
    return { kind: "if", test, yes, no: this.#continuation(/else\b/iy) ? this.#block() : EITHER };
  }

  #try(): Flow {
    const items = [this.#block()];
    while (this.#continuation(/catch\b[^{\n]*/iy)) items.push(maybe(this.#block()));
    if (this.#continuation(/finally\b/iy)) items.push(this.#block());
    return list(...items, EITHER);
  }

  #statement(): Flow {
    while (this.#token(ASSIGNMENT));
    const keyword = this.#token(KEYWORD)?.[0].toLowerCase();
    if (keyword === undefined) return this.#chain();
    if (keyword === "if") return this.#if();
    if (keyword === "try") return this.#try();
    if (keyword === "do") return repeated(this.#block(), true);
    if (keyword === "exit" || keyword === "return" || keyword === "throw") {
      const before: Flow[] = [];
      const code = this.#word(before);
      const status = keyword === "exit" ? exitStatus(code ?? "0") : "either";
      return list(...before, { kind: "jump", to: keyword === "return" ? keyword : "exit", status });
    }
    if (keyword === "function") this.#token(PLAIN);
    const head = this.#condition();
    return list(head, repeated({ kind: "function", body: this.#block() }), EITHER);
  }

  #chain(): Flow {
    const first = this.#pipeline();
    const links: { after: Status; flow: Flow }[] = [];
    for (let operator = this.#token(CHAIN); operator; operator = this.#token(CHAIN)) {
      this.#skipLines();
      links.push({ after: operator[0] === "&&" ? "succeeded" : "failed", flow: this.#pipeline() });
    }
    return { kind: "chain", first, links };
  }

  /** Hosts differ on whether a pipeline ends as its program or as its last cmdlet did, so it may be either. */
  #pipeline(): Flow {
    const first = this.#builder.commands.length;
    const parts = [this.#command()];
    while (this.#token(PIPE)) {
      this.#builder.pipeFrom(first);
      this.#skipLines();
      parts.push(this.#command());
    }
    return parts.length > 1 ? list(...parts, EITHER) : list(...parts);
  }

  #command(): Flow {
    const isCalled = this.#token(CALL_OPERATOR) !== null;
    if (isCalled && this.#token(/\{/y)) return { kind: "function", body: this.statements("}") };
    this.#take(SPACE);
    const isValue = !isCalled && VALUE.test(this.#source[this.#at] ?? "");
    const [before, words, redirections]: [Flow[], string[], string[]] = [[], [], []];
    for (;;) {
      const operator = this.#token(REDIRECTION)?.[0];
      const word = operator?.includes("&") ? "" : this.#word(before);
      if (word === undefined) break;
      if (operator) redirections.push(`${operator} ${word}`.trim());
      else words.push(word);
    }
    if (isValue || words.length === 0) return list(...before, EITHER);
    const flow = this.#builder.command({ words, redirections, end: this.#at });
    if (!CMDLET.test(words[0] ?? "")) return list(...before, flow);
    // A cmdlet leaves the last program's exit code standing.
    return list(
      ...before,
      flow,
      this.#mayStop ? maybe({ kind: "jump", to: "exit", status: "failed" }) : SUCCESS,
      EITHER,
    );
  }

  /** Adds to `before` what the word's brackets run. */
  #word(before: Flow[]): string | undefined {
    this.#take(SPACE);
    let word: string | undefined;
    for (let part = this.#part(before); part !== undefined; part = this.#part(before)) word = (word ?? "") + part;
    return word;
  }

  #part(before: Flow[]): string | undefined {
    const plain = this.#take(PLAIN)?.[0];
    if (plain !== undefined) return plain;
    if (/^`\r?\n/.test(this.#source.slice(this.#at, this.#at + 3))) return undefined;
    const literal = this.#take(LITERAL);
    if (literal) return literal[1] ?? literal[2]?.replaceAll("''", "'") ?? literal[3] ?? literal[4];
    if (this.#take(/@"\r?\n/y)) return this.#expandable(/\r?\n"@/y, before);
    if (this.#take(/"/y)) return this.#expandable(/"(?!")/y, before);
    if (this.#take(/@\{[^{}]*\}/y)) return "…";
    const bracket = this.#take(/[$@]?\(|@?\{/y)?.[0];
    if (bracket === undefined) return this.#take(/[$@]/y)?.[0];
    before.push(
      bracket.endsWith("(") ? this.statements(")") : repeated({ kind: "function", body: this.statements("}") }),
    );
    return "…";
  }

  /** A string in which `$(…)` runs. */
  #expandable(closing: RegExp, before: Flow[]): string {
    let text = "";
    while (this.#at < this.#source.length && !this.#take(closing)) {
      if (this.#take(/\$\(/y)) {
        before.push(this.statements(")"));
        text += "…";
      } else text += this.#take(/[^`$"\r\n]+|`[\s\S]|""|[\s\S]/y)?.[0].replace(/^`|^"(?=")/, "");
    }
    return text;
  }
}

export const readPowerShell = (source: string, builder: ScriptBuilder): Flow =>
  new PowerShellReader(source, builder).statements();
