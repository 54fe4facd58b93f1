import fc from "fast-check";
import { expect, test } from "vitest";
import { invert, lengthAt, listAt, pack } from "./packed-lists";

test("inverted lists name, in rising order, the lists that hold each number", () => {
  const COUNT = 6;
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(COUNT - 1), { maxLength: 4 })), (lists) => {
      const inverted = invert(pack(lists), COUNT);
      for (let item = 0; item < COUNT; item++) {
        const holders = lists.flatMap((list, index) => list.filter((each) => each === item).map(() => index));
        expect(listAt(inverted, item)).toEqual(holders);
        expect(lengthAt(inverted, item)).toBe(holders.length);
      }
    }),
    { seed: 1 },
  );
});
