import { isMeasurement } from "./cells";
import { namesState } from "./column-names";
import { readQuantity } from "./units";

type Rows = readonly (readonly string[])[];

const STATE_WORD =
  /^(?:open(?:ed)?|closed?|(?:un)?locked|idle|heat(?:ing)?|cool(?:ing)?|start(?:ed)?|stop(?:ped)?|running|ok|error|low|high|up|down|day|night|home|away|[开開关關閉]|打开|关闭|開啟|關閉|正常|异常|異常|运行|停止|オン|オフ)$/i;

/** Whether some measurement lies far closer to its own name's last value than to that of the row above. */
function followsNames(rows: Rows, column: number, measured: number): boolean {
  const latest = new Map<string | undefined, number>();
  let [own, above, previous] = [0, 0, 0];
  for (const cells of rows) {
    const number = readQuantity(cells[measured] ?? "")?.number;
    const value = number?.point ?? number?.comma;
    if (value === undefined) continue;
    const last = latest.get(cells[column]);
    if (last !== undefined) {
      own += Math.abs(value - last);
      above += Math.abs(value - previous);
    }
    latest.set(cells[column], value);
    previous = value;
  }
  return own * 2 < above;
}

/**
 * Whether a column's words name the devices that the rows come from, and not a state of one device. Devices report at
 * the same times, or one after the other over the same period, or take turns. A state lasts.
 */
export function holdsDevices(
  name: string,
  rows: Rows,
  column: number,
  times: readonly number[],
  measured: readonly number[],
): boolean {
  const words = rows.map((cells) => cells[column] ?? "");
  const count = new Set(words).size;
  const isNames = words.every((word) => word !== "" && !isMeasurement(word) && !STATE_WORD.test(word));
  if (namesState(name) || !isNames || count < 2 || measured.length === 0) return false;
  const instants = new Set(times).size;
  const reports = new Set(words.map((word, row) => `${times[row]} ${word}`)).size;
  if (instants * 4 <= reports * 3) return true;
  if (count === words.length) return false;
  const changes = words.flatMap((word, row) => (row > 0 && word !== words[row - 1] ? row : []));
  const direction = (row: number): number => Math.sign((times[row] ?? 0) - (times[row - 1] ?? 0));
  const usual = direction(words.findIndex((word, row) => word === words[row - 1]));
  if (changes.length === count - 1) return changes.every((row) => direction(row) === -usual && usual !== 0);
  if (words.every((word, row) => word === words[row % count])) return true;
  return changes.length * 3 >= words.length && measured.some((other) => followsNames(rows, column, other));
}
