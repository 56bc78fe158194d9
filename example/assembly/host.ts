// What the edge runtime supplies.

/** Milliseconds on a clock that never goes back. */
// @ts-expect-error: TypeScript allows no decorator here
@external("edge", "now")
export declare function now(): u64;

// @ts-expect-error: TypeScript allows no decorator here
@external("edge", "warn")
export declare function warn(message: string): void;
