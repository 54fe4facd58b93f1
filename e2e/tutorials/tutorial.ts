// Follows a page of docs/tutorials. A test fails unless it uses all that the page names:
//   **bold**        the name of something on screen
//   “quoted”        text on screen, in order
//   a sh block      commands, in order. A text block right after it is what they print, with … for any text.
//   a yaml block    a file, named by its first line
//   a picture       written when WORLDBENCH_PICTURES is set
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { COMMAND } from "../browser";
import { test as base, button, expect } from "../workbench";

const CHECKOUT = join(import.meta.dirname, "../..");
const FENCE = /^```(\w+)\n(.*?)^```$/gms;

const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, part]) => part);
const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const withGaps = (text: string) => text.split("…").map(literal).join("[^]*");

class Tutorial {
  private readonly prose: string;
  private readonly unused;
  private readonly home = realpathSync(mkdtempSync(join(tmpdir(), "worldbench-tutorial-")));
  /** The reader's terminal starts in a clone, of which this has only the samples. */
  private cwd = join(this.home, "worldbench");
  private server?: ChildProcess;

  constructor(
    private readonly page: Page,
    name: string,
  ) {
    const markdown = readFileSync(join(CHECKOUT, `docs/tutorials/${name}.md`), "utf8");
    this.prose = markdown.replace(FENCE, "");
    this.unused = {
      names: found(this.prose, /\*\*(.+?)\*\*/g),
      quotes: found(this.prose, /“(.+?)”/g),
      pictures: found(this.prose, /!\[.*?\]\((.+?)\)/g),
      blocks: [...markdown.matchAll(FENCE)].map(([, language, text]) => ({ language, text })),
    };
    for (const samples of ["examples", "public/examples"])
      cpSync(join(CHECKOUT, samples), join(this.cwd, samples), { recursive: true });
  }

  /** Gives back a name or a value, which the page must have in bold or as code. */
  named(name: string): string {
    expect(this.prose, "what the test uses is in the tutorial").toMatch(new RegExp(`(\\*\\*|\`)${literal(name)}\\1`));
    this.unused.names = this.unused.names.filter((each) => each !== name);
    return name;
  }

  async press(name: string) {
    await button(this.page, this.named(name)).click();
  }

  /** Each place shows the next quotation. */
  async sees(...places: Locator[]) {
    for (const place of places)
      await expect.soft(place).toContainText(new RegExp(withGaps(this.unused.quotes.shift())), { useInnerText: true });
  }

  private block(language: string): string {
    expect(this.unused.blocks[0]?.language, "the tutorial's next block").toBe(language);
    return this.unused.blocks.shift().text;
  }

  private shell(prelude: string, script: string) {
    const env = { PATH: process.env.PATH, HOME: this.home, NODE: process.execPath, COMMAND };
    return [["-ec", `${prelude}\n${script}`], { cwd: this.cwd, env }] as const;
  }

  /** Runs the next commands, and gives what they printed. */
  run(status = 0): string {
    const prelude = `exec 2>&1; trap 'pwd > ~/.cwd' EXIT; worldbench() { "$NODE" "$COMMAND" "$@"; }`;
    const [args, options] = this.shell(prelude, this.block("sh"));
    const result = spawnSync("bash", args, { ...options, encoding: "utf8" });
    expect(result.status, result.stdout).toBe(status);
    this.cwd = readFileSync(join(this.home, ".cwd"), "utf8").trim();
    if (this.unused.blocks[0]?.language === "text")
      expect.soft(result.stdout).toMatch(new RegExp(`^${withGaps(this.block("text"))}$`));
    return result.stdout;
  }

  /** Runs the next commands, of which the last serves the page, and opens that on a free port. */
  async serve() {
    this.server?.kill();
    const prelude = `worldbench() { exec "$NODE" "$COMMAND" "$@" --port 0 --no-open; }`;
    const [args, options] = this.shell(prelude, this.block("sh"));
    this.server = spawn("bash", args, { ...options, stdio: ["ignore", "pipe", "inherit"] });
    const [greeting] = await Promise.race([once(this.server.stdout, "data"), once(this.server, "exit")]);
    await this.page.goto(/http:\S+/.exec(String(greeting))[0]);
  }

  /** Saves the next file in the home folder. */
  write() {
    const text = this.block("yaml");
    const path = join(this.home, /^# ~\/(.+)/.exec(text)[1]);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }

  async picture() {
    const path = join(CHECKOUT, "docs/tutorials", this.unused.pictures.shift());
    if (!process.env.WORLDBENCH_PICTURES) return;
    const size = this.page.viewportSize();
    await this.page.setViewportSize({ width: 1440, height: 900 });
    await this.page.mouse.move(0, 0);
    await this.page.evaluate(() => (document.activeElement as HTMLElement).blur());
    await expect(this.page.locator("body")).not.toContainText(this.home);
    // The graph settles after the text does.
    await this.page.waitForTimeout(1500);
    await this.page.screenshot({ path });
    await this.page.setViewportSize(size);
  }

  close() {
    this.server?.kill();
    rmSync(this.home, { recursive: true });
  }

  expectAllUsed() {
    expect(Object.values(this.unused).flat(), "what the tutorial names and the test did not use").toEqual([]);
  }
}

/** A test's title starts with its tutorial's name and a colon. */
export const test = base.extend<{ tutorial: Tutorial }>({
  tutorial: async ({ page }, use, info) => {
    const tutorial = new Tutorial(page, info.title.split(":")[0]);
    await use(tutorial);
    tutorial.close();
    if (info.status === "passed") tutorial.expectAllUsed();
  },
});
