// Loaded before a benchmark of any commit. Collects the figures that it prints, and writes them to descriptor 3.
import { writeSync } from "node:fs";

const figures = {};

function record(name, value) {
  const figure = /\d[\d.]*/.exec(String(value).replaceAll(",", ""));
  if (figure) figures[name] = Number(figure[0]);
}

/** A row is named by its first cell, or by its first two where rows start alike. */
console.table = (table) => {
  if (!Array.isArray(table)) return Object.entries(table).forEach(([name, value]) => void record(name, value));
  const naming = new Set(table.map((row) => Object.values(row)[0])).size < table.length ? 2 : 1;
  for (const row of table) {
    const label = Object.values(row).slice(0, naming).join(", ");
    for (const [column, value] of Object.entries(row).slice(naming)) record(`${label}: ${column}`, value);
  }
};

/** A duration in a sentence is named by the words before it. */
console.log = (line) => {
  for (const [, words, value, unit] of String(line).matchAll(/([a-z ]+) ([\d.]+) (m?s)\b/g))
    record(`${words.trim()}, ${unit}`, value);
};

process.on("exit", () => writeSync(3, JSON.stringify(figures)));
