// A resident worker serves runs that were started with other variables than it was.

let latest = { ...process.env };

/**
 * Applies only how `variables` differ from the last run's, so that what a transform set as it loaded stays set.
 * @param {Record<string, string>} variables
 */
export function adoptEnvironment(variables) {
  for (const name of Object.keys({ ...latest, ...variables })) {
    if (!Object.hasOwn(variables, name)) delete process.env[name];
    else if (variables[name] !== latest[name]) process.env[name] = variables[name];
  }
  latest = variables;
}
