/** Tells texts apart in a few characters. It is not proof against someone who wants a collision. */
export function fingerprint(text: string): string {
  let [low, high] = [text.length, 1];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = (Math.imul(high, 31) + (low >>> 13)) | 0;
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36);
}

/** Never half of a character that takes two units. */
export const startOf = (text: string, length: number): string => text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "");

/** A slice would keep the whole text in memory. Joining it to a space and cutting that off makes a copy. */
export const excerptOf = (text: string, length: number): string =>
  ` ${text.length > length ? `${startOf(text, length)}…` : text}`.slice(1);
