/**
 * Sends what JavaScript prints to `listener`, with the descriptor that it was meant for.
 * @param {(descriptor: number, bytes: Uint8Array) => void} listener
 */
export function divertPrinting(listener) {
  for (const stream of [process.stdout, process.stderr]) {
    /** @type {(chunk: string | Uint8Array, ...rest: any[]) => boolean} */
    stream.write = (chunk, ...rest) => {
      const encoding = typeof rest[0] === "string" ? /** @type {BufferEncoding} */ (rest[0]) : undefined;
      listener(stream.fd, typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk);
      rest.find((argument) => typeof argument === "function")?.();
      return true;
    };
  }
}
