import { formatInstant } from "../../model";
import {
  type Ambiguity,
  DATE_ORDERS,
  type DateOrder,
  DECIMAL_MARKS,
  type DecimalMark,
  type Spelling,
  TIME_UNITS,
} from "./mapping";
import { readNumber, type WrittenNumber } from "./numbers";
import { dependsOnOrder, isCount, readCalendarTime, readEpoch, readTime } from "./times";
import { readQuantity } from "./units";

type Example = Pick<Ambiguity, "line" | "text">;

const shown = (clock = 0): string =>
  formatInstant(clock)
    .replace("T", " ")
    .replace(/(\.000)?Z$/, "");

/** Gathers what a file's values prove about how it spells dates and numbers. */
export class SpellingEvidence {
  /** The first date that is valid under just these orders, and means different days under them. */
  readonly #datesByOrders = new Map<string, Example & { orders: DateOrder[] }>();
  readonly #marks = new Set<DecimalMark>();
  #eitherNumber: Example | undefined;
  #firstCount: Example | undefined;
  /** Counts, less the times of other kinds. */
  #countsAhead = 0;

  /** False when the text is no time under any spelling. */
  addTime(text: string, line: number): boolean {
    if (dependsOnOrder(text) ? this.#addDate(text, line) : readEpoch(text) || readCalendarTime(text, "ymd")) {
      this.#countsAhead--;
      return true;
    }
    const number = isCount(text) ? readNumber(text) : undefined;
    if (!number) return false;
    this.#countsAhead++;
    this.#firstCount ??= { line, text };
    this.addNumber(number, text, line);
    return true;
  }

  addNumber({ point, comma, proves }: WrittenNumber, text: string, line: number): void {
    if (proves) this.#marks.add(proves);
    if (point !== comma) this.#eitherNumber ??= { line, text };
  }

  /** Among dates, a stray number is a bad time and not a count. */
  get hasCountedTimes(): boolean {
    return this.#countsAhead > 0;
  }

  /** What is chosen stands. An open setting gets its first answer, and is listed. */
  settle(chosen: Partial<Spelling>, separator: string): { spelling: Spelling; ambiguities: Ambiguity[] } {
    const dates = [...this.#datesByOrders.values()];
    const fitting = DATE_ORDERS.filter((order) => dates.every(({ orders }) => orders.includes(order)));
    const [provenMark] = this.#marks.size === 1 ? this.#marks : [];
    // Where commas part the cells, a point is the decimal mark unless some number shows otherwise.
    const isPlainCsv = separator === "," && this.#marks.size === 0 && this.#eitherNumber?.text.includes(".");
    const spelling: Spelling = {
      dateOrder: chosen.dateOrder ?? fitting[0] ?? "dmy",
      decimal: chosen.decimal ?? provenMark ?? "point",
      timeUnit: chosen.timeUnit ?? "s",
      zone: chosen.zone ?? "UTC",
    };
    const ambiguities = [
      chosen.dateOrder || fitting.length === 1 ? undefined : this.#dateQuestion(fitting),
      chosen.decimal || provenMark || isPlainCsv ? undefined : this.#decimalQuestion(),
      chosen.timeUnit || !this.hasCountedTimes ? undefined : this.#unitQuestion(spelling),
    ];
    return { spelling, ambiguities: ambiguities.filter((question) => question !== undefined) };
  }

  #addDate(text: string, line: number): boolean {
    const clocks = DATE_ORDERS.map((order) => readCalendarTime(text, order)?.clock);
    const orders = DATE_ORDERS.filter((_, index) => clocks[index] !== undefined);
    const isTelling = orders.length === 1 || new Set(clocks.filter((clock) => clock !== undefined)).size > 1;
    if (isTelling && !this.#datesByOrders.has(orders.join())) {
      this.#datesByOrders.set(orders.join(), { line, text, orders });
    }
    return orders.length > 0;
  }

  /** With no order that fits every date, the file mixes them. */
  #dateQuestion(fitting: readonly DateOrder[]): Ambiguity | undefined {
    const dates = [...this.#datesByOrders.values()];
    const example = dates.find(({ orders }) => orders.length > 1) ?? dates.at(-1);
    if (!example) return undefined;
    const { line, text } = example;
    const orders =
      fitting.length > 0 ? fitting : DATE_ORDERS.filter((order) => dates.some((date) => date.orders.includes(order)));
    const answers = orders.map((choice) => {
      const time = readCalendarTime(text, choice);
      return { choice, meaning: time ? shown(time.clock).slice(0, 10) : "no date" };
    });
    return { setting: "dateOrder", line, text, answers };
  }

  #decimalQuestion(): Ambiguity | undefined {
    const example = this.#eitherNumber;
    if (!example) return undefined;
    const answers = DECIMAL_MARKS.map((choice) => ({
      choice,
      meaning: String(readQuantity(example.text)?.number[choice]),
    }));
    return { setting: "decimal", ...example, answers };
  }

  #unitQuestion(spelling: Spelling): Ambiguity | undefined {
    const example = this.#firstCount;
    if (!example) return undefined;
    const answers = TIME_UNITS.map((choice) => {
      const time = readTime(example.text, { ...spelling, timeUnit: choice });
      return { choice, meaning: time ? shown(time.clock) : "no time" };
    });
    return { setting: "timeUnit", ...example, answers };
  }
}

const OPTIONS = { dateOrder: "--date-order", decimal: "--decimal", timeUnit: "--time-unit" } as const;

export function describeAmbiguity({ setting, line, text, answers }: Ambiguity): string {
  const ways = answers.map(({ choice, meaning }) => `${OPTIONS[setting]} ${choice} (${meaning})`);
  return `line ${line}: the file does not show how to read "${text}". Give ${ways.join(" or ")}`;
}
