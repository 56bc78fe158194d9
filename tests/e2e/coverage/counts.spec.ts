import { Bits, bytes, change, Coin, either, initial, lengthOf, loops, Money } from "./counts";
import { pad, scale, share, sign, size, spin, twice, weight } from "./counts";

test("conditions", () => {
  expect([sign(-1), sign(1), sign(2)]).toStrictEqual([-1, 1, 1]);
  expect(size("abc") + size(2) + size<u32>(1) + Bits.Half).toBe(22);
  expect(lengthOf(null) + lengthOf("") + lengthOf("ab")).toBe(2);
  expect(initial(null) + initial("a")).toBe(96);
  expect(either("a", null)! + either("b", "c")! + either(null, "d")!).toBe("abd");
  expect([weight(0), weight(1), weight(2), weight(9)]).toStrictEqual([11, 11, 10, 0]);
  expect(loops(10)).toBe(20);
});

test("calls", () => {
  const coin = new Coin();
  expect(coin + new Coin() + (coin + new Coin())).toBe(4);
  const BYTES = bytes();
  expect(memory.data(BYTES)).not.toBe(0);
  expect(scale(1) + scale(1, 3) + scale(1, 1, 1)).toBe(17);
  expect(pad() + pad(2) + pad(3, [4])).toBe(7);
  expect(twice(twice(twice(1)))).toBe(8);
  expect(share(4, 2)).toBe(4);
});

throws("in an operator", () => {
  change(new Money(1), new Money(2));
});

throws("in a division", () => {
  share(1, 0);
});

test("spins", () => {
  spin();
});
