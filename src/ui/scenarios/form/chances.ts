/** Chances by value, in percent. */
type Chances = ReadonlyMap<string, number>;

const tidy = (percent: number): number => Number(percent.toFixed(4));

/** Reads `20%`, `0.2` and `20` alike. Undefined for anything else. */
export function readPercent(text: string): number | undefined {
  const [, digits, unit] = /^(\d*\.?\d+) *(%?)$/.exec(text.trim()) ?? [];
  const percent = unit || Number(digits) > 1 ? Number(digits) : tidy(Number(digits) * 100);
  return percent <= 100 ? percent : undefined;
}

/** The shares that written weights stand for. */
export function chancesOf(weights: ReadonlyMap<string, string | undefined>): Chances {
  const amounts = [...weights].map(([value, text = ""]): [string, number] => [
    value,
    Math.max(0, Number.parseFloat(text) || 0) / (text.includes("%") ? 100 : 1),
  ]);
  const total = amounts.reduce((sum, [, amount]) => sum + amount, 0) || 1;
  return new Map(amounts.map(([value, amount]) => [value, tidy((100 * amount) / total)]));
}

/**
 * Sets one chance, and makes up the difference from the values after it, going round to the first. So chances that
 * are entered from the top down all stand.
 */
export function withChance(chances: Chances, value: string, percent: number): Chances {
  const values = [...chances.keys()];
  const index = values.indexOf(value);
  const result = new Map(chances).set(value, percent);
  let lacking = [...result.values()].reduce((left, chance) => left - chance, 100);
  for (const other of [...values.slice(index + 1), ...values.slice(0, index)]) {
    const was = result.get(other) ?? 0;
    const is = tidy(Math.max(0, was + lacking));
    result.set(other, is);
    lacking -= is - was;
  }
  return result;
}
