import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { shellCommands } from "../on-demand";
import { fatesBefore, fatesOf } from "./fates";
import { readScript } from "./read-script";

const nameOf = (fates) => (fates.length === 1 ? fates[0] : fates.includes("unreached") ? "unknown" : "ran");

/** What became of the commands that are named by one letter. */
function told(text, known, dialect?) {
  const script = readScript(text, dialect);
  const fates = fatesOf(script, known);
  return script.commands
    .flatMap(({ words: [name] }, step) => (/^[a-z]$/.test(name) ? `${name} ${nameOf(fates[step])}` : []))
    .join(", ");
}

it.each([
  ["a && b", "succeeded", "a succeeded, b succeeded"],
  ["a && b", "failed", "a ran, b unknown"],
  ["a && echo ok", "failed", "a failed"],
  ["a || b", "failed", "a failed, b failed"],
  ["a; b", "failed", "a ran, b failed"],
  ["(a) | tail -3 && b", "failed", "a ran, b failed"],
  ["set -o pipefail; a | tail", "failed", "a failed"],
  ["set -euo pipefail\na | b\nc", "succeeded", "a succeeded, b succeeded, c succeeded"],
  ["set -e; a || true; b", "succeeded", "a ran, b succeeded"],
  ["! a", "succeeded", "a failed"],
  ["a & b", "succeeded", "a ran, b succeeded"],
  ["a || exit 1; b", "succeeded", "a succeeded, b succeeded"],
  ["exit 0; a", "succeeded", "a unreached"],
  ["a; if [ $? -ne 0 ]; then exit 1; fi; b", "succeeded", "a succeeded, b succeeded"],
  ["if a; then b; fi", "failed", "a succeeded, b failed"],
  ["for n in 1 2; do a || exit; done", "succeeded", "a succeeded"],
  ["for n in $(a); do b; done", "succeeded", "a ran, b unknown"],
  ["n=$(a) && echo $(b)", "succeeded", "a succeeded, b ran"],
  ["cat <<END\n$(a)\nEND\ncat <<'END'\n$(b)\nEND", "succeeded", "a ran"],
  ["bash -ec 'a; b'", "succeeded", "a succeeded, b succeeded"],
  ["bash <<'END'\na && b\nEND", "succeeded", "a succeeded, b succeeded"],
  ["unused() { a; }; used() { b; }; used", "failed", "b failed"],
  ["pwsh -Command 'a && b'", "succeeded", "a succeeded, b succeeded"],
  ["a; b 'unclosed", "failed", "a unknown, b unknown"],
])("follows %j, which %s", (text, status, expected) => {
  expect(told(text, { status })).toBe(expected);
});

it.each([
  ["a; b", "failed", "a ran, b failed"],
  ["a; if ($LASTEXITCODE -ne 0) { exit 1 }; b", "succeeded", "a succeeded, b succeeded"],
  ["a\nif ($?) { b } else { exit 1 }", "succeeded", "a succeeded, b succeeded"],
  ["$out = a 2>&1 | Select-Object -Last 3; & 'C:\\my tools\\b.exe' `\n -x", "succeeded", "a ran, b succeeded"],
  ["a -m @'\nb; it's\n'@ # c\n<# d #>", "succeeded", "a succeeded"],
  ['Write-Host "`$(a) $(b) ""; c"', "succeeded", "b ran"],
  ["try { a } catch { b } finally { c }", "succeeded", "a ran, b unknown, c ran"],
  ["foreach ($n in $all) { a $n }; 1..2 | ForEach-Object { b }", "succeeded", "a unknown, b unknown"],
])("follows PowerShell's %j, which %s", (text, status, expected) => {
  expect(told(text, { status }, "powershell")).toBe(expected);
});

it.each([
  ["a && b", "a succeeded"],
  ["a; b", "a ran"],
  ["a | tail && b", "a ran"],
  ["a || true && b", "a ran"],
])("says what %j guarantees by the time of its last command", (text, expected) => {
  expect(told(text, { reached: [shellCommands(text).length - 1] })).toBe(`${expected}, b ran`);
});

it.each([
  ["sudo -u ci env -u HOME A=1 timeout -s KILL 5m time -p go test", "go test"],
  ["ls | xargs -n 1 -I {} go test {}", "go test {}"],
  ["rtk git -C a -c user.name='A B' --no-pager commit", "git commit"],
  ["nix develop .#ci -c go test", "go test"],
  ["nix run nixpkgs#go -- test", "go test"],
  ["nix-shell -p go --run 'cd a && go test'", "go test"],
  ["mise exec go@1 -- uv run --with x pytest", "pytest"],
  ["docker compose exec -T -e A=1 app pytest", "pytest"],
  ["command -v pytest", "command -v pytest"],
  ["$env:CI = 1; .\\tools\\git.exe push", "git push"],
])("sees through %j", (text, form) => {
  expect(shellCommands(text).at(-1).forms.at(-1)).toBe(form);
});

it.each(["$(", '"$(', "$((", "(", "{ ", "a;", "f() { f; f; }; f;", "eval a;", "$(cat <<a\n"])(
  "proves nothing about a script of endless %j, but still sees its commands",
  (piece) => {
    for (const dialect of ["bash", "powershell"]) {
      const script = readScript(`git push\n${piece.repeat(5000)}`, dialect);
      expect(script.commands[0].text).toBe("git push");
      expect(nameOf(fatesOf(script, { status: "succeeded" })[0])).toBe("unknown");
    }
  },
);

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const { script: scripts } = fc.letrec((tie) => {
  const shaped = (shape) => fc.tuple(...Array(shape.length).fill(tie("script"))).map((parts) => shape(...parts));
  const joined = (part, operators) =>
    fc
      .tuple(part, fc.array(fc.tuple(fc.constantFrom(...operators), part), { maxLength: 2 }))
      .map((parts) => parts.flat(2).join(" "));
  const simple = fc.oneof(
    { weight: 8, arbitrary: fc.constantFrom("stub # 0", "stub # 1") },
    {
      weight: 1,
      arbitrary: fc.constantFrom("env A=1 stub # 1", "timeout 9 stub # 0", "true", "false", "[ $? -eq 0 ]"),
    },
    { weight: 2, arbitrary: fc.constantFrom("set -e", "set +e", "set -o pipefail", "exit 0", "exit 3") },
  );
  const compound = fc.oneof(
    shaped((a) => `( ${a} )`),
    shaped((a) => `{ ${a}; }`),
    shaped((a) => `{ { ${a}; } & wait; }`),
    shaped((a, b) => `if ${a}; then ${b}; fi`),
    shaped((a, b, c) => `if ${a}; then ${b}; else ${c}; fi`),
    shaped((a) => `for n in 1 2; do ${a}; done`),
    shaped((a, b) => `while ${a}; do ${b}; break; done`),
    shaped((a) => `case x in x) ${a};; esac`),
    shaped((a) => `v=$( ${a} )`),
    shaped((a) => `: "$( ${a} )"`),
    shaped((a) => `bash -c ${quoted(a)}`),
  );
  const command = fc.oneof({ maxDepth: 2, depthIdentifier: "script" }, { weight: 9, arbitrary: simple }, compound);
  const pipeline = fc.oneof(
    { weight: 6, arbitrary: command },
    { weight: 2, arbitrary: joined(command, ["|"]) },
    command.map((text) => `! ${text}`),
  );
  return { script: joined(pipeline, ["&&", "||", ";"]) };
});

const hasBash = spawnSync("bash", ["-c", "((BASH_VERSINFO >= 4)) && type timeout"]).status === 0;

it("gives a plain script the fates that the whole walk gives", () => {
  const link = fc.tuple(
    fc.constantFrom("a", "echo", "false", "set -e", "exit"),
    fc.constantFrom(";", ";", "&&", "&&", "||", "|"),
  );
  const property = fc.property(fc.array(link, { maxLength: 5 }), (links) => {
    const script = readScript(`${links.flat().join(" ")} z`);
    for (const step of script.commands.keys())
      expect(fatesBefore(script, step)).toEqual(fatesOf(script, { reached: [step] })?.slice(0, step));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it.runIf(hasBash)("never rules out what bash really did", { timeout: 120_000 }, () => {
  const folder = mkdtempSync(join(tmpdir(), "worldbench-shell-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "stub"), '#!/bin/sh\necho "$1 $2" >> log\nexit "$2"\n', { mode: 0o755 });
  // Where no wrapper starts it, a function stands in for the file, which saves a process.
  writeFileSync(join(folder, "start"), 'stub() { echo "$1 $2" >> log; return "$2"; }');
  const env = { PATH: `${folder}:${process.env.PATH}`, BASH_ENV: join(folder, "start") };
  const seen = { stubs: 0, proved: 0 };
  const property = fc.property(
    scripts.filter((text) => text.length < 300),
    (shape) => {
      let count = 0;
      const text = shape.replaceAll("#", () => String(count++));
      writeFileSync(join(folder, "log"), "");
      const run = spawnSync("bash", ["-c", text], { cwd: folder, env, stdio: "ignore" });
      const log = readFileSync(join(folder, "log"), "utf8").split("\n");
      const script = readScript(text);
      const stubs = script.commands.flatMap(({ words: [name, id, code] }, step) =>
        name === "stub"
          ? { step, status: code === "0" ? "succeeded" : "failed", ran: log.includes(`${id} ${code}`) }
          : [],
      );
      expect(stubs).toHaveLength(count);
      const status = run.status === 0 ? "succeeded" : "failed";
      const statuses = new Map(stubs.map(({ step, status }) => [step, status]));
      const [blind, informed] = [fatesOf(script, { status }), fatesOf(script, { status, statuses })];
      for (const { step, status, ran } of stubs) {
        expect(blind?.[step]).toContain(ran ? status : "unreached");
        expect(informed?.[step]).toContain(ran ? status : "unreached");
        seen.stubs++;
        if (informed[step].length === 1) seen.proved++;
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
  // Told how each stub ends, it is in doubt only about loops and cases.
  expect(seen.proved / seen.stubs).toBeGreaterThan(0.8);
});
