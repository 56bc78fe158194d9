// Compiled as an entry file beside each spec, so that its exports are the module's.

export function __call(callback: () => void): void {
  callback();
}
