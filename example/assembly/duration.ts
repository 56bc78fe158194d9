// Durations such as "1h30m", in milliseconds.

const UNITS: string[] = ["d", "h", "m", "s", "ms"];
const SIZES: u64[] = [86_400_000, 3_600_000, 60_000, 1000, 1];

export function parseDuration(text: string): u64 {
  let total: u64 = 0;
  let at = 0;
  do {
    const digits = at;
    let count: u64 = 0;
    while (isDigit(text, at)) count = addProduct(<u64>(text.charCodeAt(at++) - 0x30), count, 10);
    if (at == digits) throw new Error(`"${text}" lacks a number`);

    const letters = at;
    while (at < text.length && !isDigit(text, at)) at++;
    const unit = UNITS.indexOf(text.substring(letters, at));
    if (unit < 0) throw new Error(`"${text}" lacks a unit: use ${UNITS.join(", ")}`);
    total = addProduct(total, count, SIZES[unit]);
  } while (at < text.length);
  return total;
}

export function formatDuration(milliseconds: u64): string {
  let text = "";
  for (let unit = 0; unit < UNITS.length; unit++) {
    const count = milliseconds / SIZES[unit];
    if (count) text += `${count}${UNITS[unit]}`;
    milliseconds %= SIZES[unit];
  }
  return text.length ? text : "0s";
}

function isDigit(text: string, at: i32): bool {
  return <u32>(text.charCodeAt(at) - 0x30) < 10;
}

function addProduct(sum: u64, count: u64, size: u64): u64 {
  if (count > (u64.MAX_VALUE - sum) / size) throw new Error("the duration is too long");
  return sum + count * size;
}
