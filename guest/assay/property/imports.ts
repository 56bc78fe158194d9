// What properties ask of the host, which makes every choice so that it can shrink them.

/** Has examples run once the running body has returned. Each is a call of `run` or `runAndShow` with `body`. */
@external("assay", "checkProperty")
export declare function checkProperty(name: string, examples: i32, run: usize, runAndShow: usize, body: usize): void;

/** Returns the low half. The ends come in halves too, since not every harness can pass 64 bits. */
@external("assay", "drawInteger")
export declare function drawInteger(signed: bool, minLow: u32, minHigh: u32, maxLow: u32, maxHigh: u32): u32;

/** The high half of the latest integer. */
@external("assay", "drawnHigh")
export declare function drawnHigh(): u32;

@external("assay", "drawFloat")
export declare function drawFloat(isSingle: bool, min: f64, max: f64): f64;

/** Whether a list that has `length` elements gets another. */
@external("assay", "drawMore")
export declare function drawMore(minLength: i32, maxLength: i32, length: i32): bool;

@external("assay", "drawString")
export declare function drawString(minLength: i32, maxLength: i32, stringClass: u32): string;

@external("assay", "drawBytes")
export declare function drawBytes(minLength: i32, maxLength: i32, bufferClass: u32): ArrayBuffer;

/** Takes a reflected value. */
@external("assay", "showDraw")
export declare function showDraw(value: i32): void;

/** Does not return. */
@external("assay", "discardExample")
export declare function discardExample(): void;
