// Records what a build looked at, so that assay can tell later whether it would come out the same.

import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

/** Paths are absolute here, and relative to the project once they are described. Null stands for absent. */
export class Inputs {
  constructor() {
    /** @type {Map<string, Buffer | null>} */
    this.files = new Map();
    /** @type {Map<string, string[] | null>} */
    this.listings = new Map();
    /** @type {Map<string, string | null>} */
    this.variables = new Map();
    /** False once something has been used that cannot be checked later. */
    this.complete = true;
  }

  /**
   * @param {string} file
   * @param {Buffer} [contents] What somebody else has just read from it.
   */
  read(file, contents) {
    if (!this.files.has(file)) this.files.set(file, contents ?? readFile(file));
    return this.files.get(file) ?? null;
  }

  /** @param {string} folder */
  list(folder) {
    if (!this.listings.has(folder)) this.listings.set(folder, listFolder(folder));
    return this.listings.get(folder) ?? null;
  }

  /**
   * Records whatever is at a path.
   * @param {string} place
   * @param {boolean} [withKinds] Whether it matters which of a folder's entries are folders.
   */
  look(place, withKinds) {
    const names = this.read(place) ? null : this.list(place);
    if (withKinds) for (const name of names ?? []) this.list(path.join(place, name));
  }

  /**
   * Searches as Node does, and so records that no nearer package has the name.
   * @param {string} specifier
   * @param {string} from
   * @returns {string | undefined} The package's folder.
   */
  findPackage(specifier, from) {
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
    const manifest = this.findUpwards(`node_modules/${name}/package.json`, from);
    return manifest && path.dirname(manifest);
  }

  /**
   * @param {string} name
   * @param {string} from
   * @returns {string | undefined} The nearest such file, in `from` or above it.
   */
  findUpwards(name, from) {
    const file = path.resolve(from, name);
    if (this.read(file)) return file;
    const above = path.resolve(from, "..");
    return above === path.resolve(from) ? undefined : this.findUpwards(name, above);
  }

  /**
   * @param {string} name
   * @param {NodeJS.ProcessEnv} variables
   */
  noteVariable(name, variables) {
    if (!this.variables.has(name)) this.variables.set(name, variable(name, variables));
  }

  /** Whether everything is still as it was recorded. */
  isUnchanged() {
    return (
      [...this.files].every(([file, old]) => (old ? readFile(file)?.equals(old) : !readFile(file))) &&
      [...this.listings].every(([folder, old]) => JSON.stringify(listFolder(folder)) === JSON.stringify(old)) &&
      [...this.variables].every(([name, old]) => variable(name, process.env) === old)
    );
  }
}

/**
 * For a reply. assay hashes the very bytes that were read, since the disk may have changed meanwhile.
 * @param {Inputs[]} all
 */
export function describe(all) {
  const files = all.flatMap((inputs) => [...inputs.files]);
  /** @param {string} place */
  const relative = (place) => path.relative(".", place).replaceAll(path.sep, "/");
  return {
    description: {
      files: files.map(([file, contents]) => [relative(file), contents?.length ?? null]),
      listings: all.flatMap((inputs) => [...inputs.listings]).map(([folder, names]) => [relative(folder), names]),
      variables: all.flatMap((inputs) => [...inputs.variables]),
      complete: all.every((inputs) => inputs.complete),
    },
    contents: files.flatMap(([, contents]) => contents ?? []),
  };
}

// asc takes whatever cannot be read as absent, and so do these two.

/** @param {string} file */
function readFile(file) {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : null;
  } catch {
    return null;
  }
}

/** @param {string} folder */
function listFolder(folder) {
  try {
    return readdirSync(folder);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {NodeJS.ProcessEnv} variables
 */
function variable(name, variables) {
  return Object.hasOwn(variables, name) ? String(variables[name]) : null;
}
