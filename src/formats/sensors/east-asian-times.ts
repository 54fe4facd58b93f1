// Dates and times as Chinese, Japanese and Korean spreadsheets write them.

const ERAS: Record<string, number> = { 令和: 2018, 平成: 1988, 民國: 1911, 民国: 1911 };
const DATE = /^(令和|平成|民國|民国)? ?(\d{1,4}|元) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日号號일]/;
const WEEKDAY =
  /\(?(?:(?:星期|[周週])[一二三四五六日天]|[月火水木金土日]曜日?|[월화수목금토일]요일)\)?|\([一二三四五六日月火水木金土월화수목금토일]\)/;
const CLOCK = /(\d\d?) ?[时時点點시] ?(?:(\d\d?) ?[分분]? ?(?:(\d\d?) ?[秒초])?)?/;
const HALF = /(上午|凌晨|清晨|早上|午前|오전)|下午|中午|晚上|傍晚|午後|오후/;

function yearOf(era: string | undefined, year: string): number | string {
  if (era !== undefined) return (ERAS[era] ?? 0) + (year === "元" ? 1 : Number(year));
  return year.length === 2 ? `20${year}` : year;
}

/** `2025年4月13日 下午1時5分` becomes `2025/4/13 1:05:00 PM`. Any other text stays as it is. */
export function inWesternSpelling(cell: string): string {
  if (!/[\u3000-\uFFEF]/.test(cell)) return cell;
  const half = HALF.exec(cell);
  const text = cell
    .normalize("NFKC")
    .replace(DATE, (_, era, year, month, day) => `${yearOf(era, year)}/${month}/${day} `)
    .replace(WEEKDAY, " ")
    .replace(HALF, " ")
    .replace(
      CLOCK,
      (_, hours, minutes = "", seconds = "") => `${hours}:${minutes.padStart(2, "0")}:${seconds.padStart(2, "0")}`,
    )
    .replace(/\s+/g, " ")
    .trim();
  const hours = Number(/(\d+):/.exec(text)?.[1]);
  // Noon is also said of the hour before it, and the evening's twelve is midnight of either day.
  if (half?.[0] === "晚上" && hours === 12) return cell;
  const isPlain = half === null || hours > 12 || (half[0] === "中午" && hours === 11);
  return isPlain ? text : `${text} ${half[1] ? "AM" : "PM"}`;
}
