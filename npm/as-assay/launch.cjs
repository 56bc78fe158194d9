// Finds this platform's binary and hands over to it. It is CommonJS because Node starts that soonest.

const { accessSync, constants, readFileSync } = require("node:fs");

const PLATFORM = `${process.platform}-${process.arch}`;
const SUFFIX = process.platform === "win32" ? ".exe" : "";
/** @type {NodeJS.Signals[]} */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
/** assay's own exit code for a program that could not start. */
const CANNOT_START = 3;

/** @param {string[]} command What comes before the user's arguments. */
module.exports = function launch(command) {
  const binary = process.env.ASSAY_BINARY || find(`as-assay-${PLATFORM}/assay${SUFFIX}`) || fail(missingPackage());
  const args = [...command, ...process.argv.slice(2)];
  const wazero = process.env.ASSAY_WAZERO || findWazero();
  if (wazero) process.env.ASSAY_WAZERO = wazero;
  try {
    // A failed `execve` would abort Node.
    accessSync(binary, constants.X_OK);
  } catch (error) {
    cannotStart(binary, /** @type {Error} */ (error));
  }
  const { execve } = /** @type {{ execve?(file: string, args: string[], env: object): never }} */ (process);
  if (execve && process.platform !== "win32") execve(binary, [binary, ...args], process.env);
  else supervise(binary, args);
};

/**
 * Runs the binary as a child, passes signals on to it, and ends as it ended.
 * @param {string} binary
 * @param {string[]} args
 */
function supervise(binary, args) {
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  const child = require("node:child_process").spawn(binary, args, { stdio: "inherit" });
  child.on("error", (error) => cannotStart(binary, error));
  child.on("exit", (code, signal) => {
    process.exitCode = code ?? CANNOT_START;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}

function findWazero() {
  const wazero = find("as-assay-wazero/package.json");
  return wazero && find(`as-assay-wazero-${PLATFORM}/assay-wazero${SUFFIX}`, wazero);
}

/**
 * @param {string} file In a package.
 * @param {string} from A file of the package that depends on that one.
 */
function find(file, from = __filename) {
  try {
    return require("node:module").createRequire(from).resolve(file);
  } catch {
    return undefined;
  }
}

function missingPackage() {
  const name = `as-assay-${PLATFORM}`;
  const { optionalDependencies = {} } = JSON.parse(readFileSync(`${__dirname}/package.json`, "utf8"));
  const advice =
    name in optionalDependencies
      ? `${name}, which holds assay's binary, is not installed. It is an optional dependency, so it is left out by ` +
        "--omit=optional, and by a lock file or node_modules from another platform. Install again without those. " +
        "On Linux it needs glibc."
      : `this as-assay package has no binary for ${PLATFORM}.`;
  return `${advice}\nTo use a binary that you have built yourself, set ASSAY_BINARY to its path.`;
}

/**
 * @param {string} binary
 * @param {Error} cause
 */
function cannotStart(binary, cause) {
  fail(`${binary} cannot be started: ${cause.message}`);
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(CANNOT_START);
}
