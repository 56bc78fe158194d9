// Records what a build looked at, so that assay can tell later whether it would come out the same.

import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

export class Inputs {
  constructor() {
    /**
     * The length of each file that was read, or null for one that was absent.
     * @type {Map<string, number | null>}
     */
    this.files = new Map();
    /**
     * The bytes of those files in the same order. assay hashes these, since the disk may have changed meanwhile.
     * @type {Buffer[]}
     */
    this.contents = [];
    /** @type {Map<string, string[] | null>} */
    this.listings = new Map();
    /** @type {Map<string, string | null>} */
    this.texts = new Map();
  }

  /**
   * @param {string} file An absolute path.
   * @returns {string | null}
   */
  read(file) {
    if (!this.texts.has(file)) {
      const bytes = attempt(() => (statSync(file, { throwIfNoEntry: false }) ? readFileSync(file) : null));
      this.files.set(relative(file), bytes ? bytes.length : null);
      if (bytes) this.contents.push(bytes);
      this.texts.set(file, bytes ? new TextDecoder().decode(bytes) : null);
    }
    return this.texts.get(file) ?? null;
  }

  /**
   * The source files directly in a folder, by asc's rule.
   * @param {string} folder An absolute path.
   */
  listSources(folder) {
    const names = attempt(() => readdirSync(folder));
    this.listings.set(relative(folder), names);
    return names?.filter((name) => name.endsWith(".ts") && !name.endsWith(".d.ts")) ?? null;
  }
}

/** @param {string} file */
function relative(file) {
  return path.relative(".", file).replaceAll(path.sep, "/");
}

/**
 * asc takes whatever cannot be read as absent.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
