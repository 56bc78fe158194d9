import { reflect } from "../core/reflect";
import * as host from "./imports";

@inline const USUAL_MAX_LENGTH = 100;

/** What a property draws its values from. Every range includes both its ends. */
@final
export class Gen {
  /** `isShown` is true only while a failure is being reported, and outside the draws that make up a larger one. */
  constructor(private isShown: bool) {}

  int<T = i32>(min: T = least<T>(), max: T = greatest<T>()): T {
    if (!isInteger<T>()) ERROR("Gen.int() needs an integer type.");
    // Widening follows the sign of `T`.
    const low = <u64>min;
    const high = <u64>max;
    let bits = <u64>host.drawInteger(isSigned<T>(), <u32>low, <u32>(low >> 32), <u32>high, <u32>(high >> 32));
    if (sizeof<T>() == 8) bits |= (<u64>host.drawnHigh()) << 32;
    return this.show<T>(<T>bits);
  }

  /** Without either end it gives NaN too. */
  float<T = f64>(min: f64 = -Infinity, max: f64 = Infinity): T {
    if (!isFloat<T>()) ERROR("Gen.float() needs f32 or f64.");
    return this.show<T>(<T>host.drawFloat(sizeof<T>() == 4, min, max));
  }

  bool(): bool {
    return this.show<bool>(below(2) == 1);
  }

  /** Any well-formed text. Its length counts UTF-16 units, as `length` does. */
  string(minLength: i32 = 0, maxLength: i32 = usualMax(minLength)): string {
    return this.show<string>(host.drawString(minLength, maxLength, idof<string>()));
  }

  /** Text of the characters in `alphabet`, which shrinks towards the first. Its length counts characters. */
  stringOf(alphabet: string, minLength: i32 = 0, maxLength: i32 = usualMax(minLength)): string {
    const characters: string[] = [];
    for (let start = 0, end = 0; start < alphabet.length; start = end) {
      end += alphabet.codePointAt(start) > 0xffff ? 2 : 1;
      characters.push(alphabet.substring(start, end));
    }
    let text = "";
    for (let length = 0; host.drawMore(minLength, maxLength, length); length++) {
      text += characters[below(characters.length)];
    }
    return this.show<string>(text);
  }

  bytes(minLength: i32 = 0, maxLength: i32 = usualMax(minLength)): Uint8Array {
    return this.show<Uint8Array>(Uint8Array.wrap(host.drawBytes(minLength, maxLength, idof<ArrayBuffer>())));
  }

  array<T>(element: (g: Gen) => T, minLength: i32 = 0, maxLength: i32 = usualMax(minLength)): T[] {
    const isShown = this.isShown;
    this.isShown = false;
    const elements = new Array<T>();
    while (host.drawMore(minLength, maxLength, elements.length)) elements.push(element(this));
    this.isShown = isShown;
    return this.show<T[]>(elements);
  }

  /** One of `items`, which shrinks towards the first. */
  pick<T>(items: T[]): T {
    return this.show<T>(items[below(items.length)]);
  }

  /** Discards the example unless `condition` holds. */
  assume(condition: bool): void {
    if (!condition) host.discardExample();
  }

  private show<T>(value: T): T {
    if (this.isShown) host.showDraw(reflect<T>(value));
    return value;
  }
}

function below(count: i32): i32 {
  return host.drawInteger(true, 0, 0, count - 1, (count - 1) >> 31);
}

function usualMax(minLength: i32): i32 {
  return minLength + USUAL_MAX_LENGTH;
}

function least<T>(): T {
  return <T>(isSigned<T>() ? i64.MIN_VALUE >> (64 - 8 * <i64>sizeof<T>()) : 0);
}

function greatest<T>(): T {
  return <T>(isBoolean<T>() ? 1 : ~(<i64>least<T>()));
}
