import { expect, test } from "vitest";
import { canonicalDuration } from "./typed-duration";

test.each([
  ["30 sec", "30s"],
  ["30 Seconds", "30s"],
  ["30 S", "30s"],
  ["1.5h", "1.5h"],
  ["2 mins.", "2m"],
  ["1h30m", "90m"],
  ["1 hour and 5 minutes", "65m"],
  ["1,1 hours", "66m"],
  ["2 weeks", "14d"],
  ["３０秒", "30s"],
])("%s is written as %s", (typed, written) => {
  expect(canonicalDuration(typed)).toBe(written);
});

test.each(["", "30", "never", "1:30", "1,500 s", "3 months", "-5 sec", "1h 30", "about 5 min"])(
  "%j is left for the reader",
  (typed) => expect(canonicalDuration(typed)).toBe(typed),
);
