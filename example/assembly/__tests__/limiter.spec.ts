import { callCount, Gen, mock, property } from "assay";
import { now, warn } from "../host";
import { Decision, Limiter } from "../limiter";

let clock: u64 = 0;

// With both imports mocked, the tests need no edge runtime.
beforeEach(() => {
  clock = 0;
  mock(now, () => clock);
  mock(warn, () => {});
});

describe("Limiter", () => {
  it("counts down to a refusal", () => {
    const limiter = new Limiter(2, "1s");
    const decisions: Decision[] = [];
    for (; clock < 300; clock += 100) decisions.push(limiter.request("a"));
    expect(decisions).toMatchSnapshot();
  });

  it("allows a request again when the window has passed", () => {
    const limiter = new Limiter(1, "1m");
    limiter.request("a");
    clock += 59_999;
    expect(limiter.request("a")).toStrictEqual({ allowed: false, remaining: 0, retryAfter: 1 });
    clock += 1;
    expect(limiter.request("a").allowed).toBe(true);
  });

  it("keeps clients apart, and can forget one", () => {
    const limiter = new Limiter(1, "1h");
    limiter.request("a");
    expect(limiter.request("b").allowed).toBe(true);
    limiter.forget("a");
    expect(limiter.request("a").allowed).toBe(true);
    expect(limiter.request("b").allowed).toBe(false);
  });

  it("warns of each refusal", () => {
    mock(warn, (message) => {
      expect(message).toBe("a must wait 1m30s");
    });
    const limiter = new Limiter(1, "90s");
    for (let turn = 0; turn < 3; turn++) limiter.request("a");
    expect(callCount(warn)).toBe(2);
  });

  throws("refuses a limit of zero", () => {
    new Limiter(0, "1s");
  });

  property("never allows more than its limit in one window", (g: Gen) => {
    const limit = g.int(1, 5);
    const pauses = g.array<u64>((g) => g.int<u64>(0, 1500));
    const limiter = new Limiter(limit, "1s");
    const allowed: u64[] = [];
    for (let turn = 0; turn < pauses.length; turn++) {
      clock += pauses[turn];
      if (limiter.request("a").allowed) allowed.push(clock);
    }
    for (let last = limit; last < allowed.length; last++) {
      expect(allowed[last] - allowed[last - limit]).toBeGreaterThanOrEqual(1000);
    }
  });
});
