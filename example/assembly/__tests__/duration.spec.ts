import { Gen, property } from "assay";
import { formatDuration, parseDuration } from "../duration";

class Spelling {
  text!: string;
  milliseconds: u64 = 0;
}

describe("parseDuration", () => {
  it.each<Spelling>(
    [
      { text: "250ms", milliseconds: 250 },
      { text: "90s", milliseconds: 90_000 },
      { text: "1h30m", milliseconds: 5_400_000 },
      { text: "2d", milliseconds: 172_800_000 },
    ],
    "reads $text",
    (row) => {
      expect(parseDuration(row.text)).toBe(row.milliseconds);
    },
  );

  it("names the units that it knows", () => {
    expect(() => {
      parseDuration("3 weeks");
    }).toThrowWith("use d, h, m, s, ms");
  });

  throws("refuses an empty text", () => {
    parseDuration("");
  });

  throws("refuses more than 64 bits", () => {
    parseDuration("18446744073709551616ms");
  });
});

describe("formatDuration", () => {
  it("leaves out the units that are zero", () => {
    expect(formatDuration(3_600_005)).toBe("1h5ms");
  });

  property("writes what parseDuration reads back", (g: Gen) => {
    const milliseconds = g.int<u64>();
    expect(parseDuration(formatDuration(milliseconds))).toBe(milliseconds);
  });
});
