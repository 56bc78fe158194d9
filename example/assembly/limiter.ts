import { formatDuration, parseDuration } from "./duration";
import { now, warn } from "./host";

export class Decision {
  allowed: bool = false;
  /** How many more requests the client may make now. */
  remaining: i32 = 0;
  /** In milliseconds. Zero when the request is allowed. */
  retryAfter: u64 = 0;
}

/** Allows each client `limit` requests in any stretch of time as long as `window`. */
export class Limiter {
  private window: u64;
  /** The times of each client's allowed requests, oldest first. */
  private recent: Map<string, u64[]> = new Map();

  constructor(
    private limit: i32,
    window: string,
  ) {
    if (limit < 1) throw new Error("the limit must be at least 1");
    this.window = parseDuration(window);
  }

  request(client: string): Decision {
    const time = now();
    if (!this.recent.has(client)) this.recent.set(client, []);
    const times = this.recent.get(client);
    while (times.length && time - times[0] >= this.window) times.shift();

    if (times.length < this.limit) {
      times.push(time);
      return { allowed: true, remaining: this.limit - times.length, retryAfter: 0 };
    }
    const retryAfter = this.window - (time - times[0]);
    warn(`${client} must wait ${formatDuration(retryAfter)}`);
    return { allowed: false, remaining: 0, retryAfter };
  }

  forget(client: string): void {
    this.recent.delete(client);
  }
}
