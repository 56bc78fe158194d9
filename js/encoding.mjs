import path from "node:path";

/**
 * Windows PowerShell writes UTF-16, which Node and asc take for UTF-8 with a syntax error in it.
 * @param {string} file
 * @param {Uint8Array} bytes
 */
export function refuseUtf16(file, bytes) {
  // With or without a byte order mark, the first characters of any source bring a zero byte.
  if (bytes.subarray(0, 4).includes(0)) throw new Error(`${path.relative(".", file)} is UTF-16. Save it as UTF-8`);
}
