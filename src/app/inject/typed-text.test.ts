import fc from "fast-check";
import { expect, test } from "vitest";
import { parseProposal } from "../../context/proposal";
import { parseEvent } from "../../formats";
import { projectOf } from "../../formats/formats.testkit";
import { damaged } from "../../formats/fuzz.testkit";
import { formatCondition, formatEffect, parseCondition, parseEffect } from "../../model";
import { initialWorld } from "../../world";
import { shellCommands } from "../../world/on-demand";
import { completeInjectLine } from "./completion";
import { injectedEvent } from "./injection";
import { parseInjectLine } from "./line";

const RUNS = { seed: 1, numRuns: 500 };
const anyOf = (samples, pieces) => fc.oneof(...samples.map((sample) => damaged(sample, pieces)));

test("a condition or an effect that can be read means the same in its canonical spelling", () => {
  const samples = ["NOT state:a", 'door == "half open"', "tank >= 1.5", "UNKNOWN seen:{id}", "a = true"];
  const pieces = ["=", "<", "not ", "STALE ", "unknown", "-0", "e\u0301", "\u0338", "\u00a0"];
  const options = { stale: true, placeholders: true };
  const property = fc.property(anyOf(samples, pieces), (text) => {
    const [condition, effect] = [parseCondition(text, options), parseEffect(text, options)];
    if (condition.ok) expect(parseCondition(formatCondition(condition.value), options)).toEqual(condition);
    if (effect.ok) expect(parseEffect(formatEffect(effect.value), options)).toEqual(effect);
  });
  fc.assert(property, RUNS);
});

test("the inject line gives a problem, or an event that a log can hold", () => {
  const project = projectOf({ "world.yaml": "facts: { door: { values: [open, shut] }, tank: { type: number } }" });
  const { facts } = initialWorld(project, 0);
  const samples = ["door = open 0.9 from eye 5s ago for 1m", "infer tank = 4 80%", "retract door", "signal 'bell'"];
  const property = fc.property(anyOf(samples, ["=", " not ", " 0s ", "99999999999d", '""', "-1"]), (line) => {
    const injection = parseInjectLine(line);
    const event = injection.ok ? injectedEvent(project, injection.value, 60_000) : injection;
    if (event.ok) expect(parseEvent(JSON.parse(JSON.stringify(event.value)))).toEqual(event);
    else expect(event.problem).not.toMatch(/undefined|NaN/);
    expect(() => completeInjectLine(project, facts, line)).not.toThrow();
  });
  fc.assert(property, RUNS);
});

test("a script's commands end in order, and none comes from quoted text", () => {
  const script = 'A=1 sudo go test | tee "$(date)" && bash -c "git push" <<EOF\nrm x\nEOF\n(ls) # end';
  const property = fc.property(damaged(script, ["$(", ")", ";", "<<", "sh -c "]), (text) => {
    const ends = shellCommands(text).map(({ end }) => end);
    expect(ends).toEqual(ends.toSorted((a, b) => a - b));
    const quoted = `echo 'a ${text.replaceAll("'", "")}'; ls`;
    expect(shellCommands(quoted).map((command) => command.text)).toEqual(["echo …", "ls"]);
  });
  fc.assert(property, RUNS);
});

test("a damaged answer proposes no more than it has tags, and no text in a value is a call", () => {
  const answer = 'I will <tool_call name="look"/> and <state_update key="a" value=\'b &amp; c\'/>.';
  const property = fc.property(damaged(answer, ["<tool_call ", "/>", "=", "“", "&#10;"]), (text) => {
    const { calls = [], updates = [] } = parseProposal(text).value ?? {};
    expect(calls.length + updates.length).toBeLessThan(text.split("<").length);
    expect([...calls.map(({ name }) => name), ...updates.map(({ key }) => key)]).not.toContain("");
    const value = text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
    expect(parseProposal(`<state_update key="k" value="${value}"/>`).value).toEqual({
      calls: [],
      updates: [{ key: "k", value: text }],
    });
  });
  fc.assert(property, RUNS);
});
