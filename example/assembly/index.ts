export { formatDuration, parseDuration } from "./duration";
export { Decision, Limiter } from "./limiter";
