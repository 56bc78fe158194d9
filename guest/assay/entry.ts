// Compiled as an entry file beside each spec, so that its exports are the module's.

export function __call(callback: () => void): void {
  callback();
}

export function __callWith(callback: (context: usize) => void, context: usize): void {
  callback(context);
}
