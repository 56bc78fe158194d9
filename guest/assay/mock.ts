// Mocks. The compiler worker gives each function that is used as a value a prologue that calls `intercept`.
// They are plain guest state, so a saved state includes them, and a mocked import never reaches the host.

/** Has `undo` called with `older` when the running test or group ends, unless it has asked for that before. */
@external("assay", "undoLater")
declare function undoLater(undo: (older: Mock | null) => void, older: Mock | null): void;

/** Fails the test in a way that `toThrow` cannot catch. `slot` is the function's place in the table. */
@external("assay", "refuseMock")
declare function refuse(slot: u32, obstacle: Obstacle): void;

const enum Obstacle {
  None,
  Inlined,
  Method,
  NotAFunction,
  NotMocked,
}

@final
class Mock {
  calls: i32;

  constructor(
    readonly original: u32,
    readonly replacement: u32,
    readonly older: Mock | null,
  ) {}
}

@lazy let newest: Mock | null = null;

/** Where a prologue goes when `intercept` says yes. */
@lazy let destination: u32 = 0;

/** Sends every call of `original` to `replacement`, until the test ends, or the group if no test is running. */
export function mock<F>(original: F, replacement: nonnull<F>): void {
  // `nonnull` keeps `replacement` from deciding `F`, so that it is checked against the original's signature.
  if (isFunction<F>()) install(slotOf<F>(original), slotOf<F>(replacement));
  else ERROR("mock() needs a function.");
}

/** Counts the calls of `original`, and lets them through. */
export function spy<F>(original: F): void {
  mock<F>(original, original);
}

/** How often `original` has been called since it was last mocked or spied on. */
export function callCount<F>(original: F): i32 {
  if (!isFunction<F>()) ERROR("callCount() needs a function.");
  const found = find(slotOf<F>(original));
  if (!found) refuse(slotOf<F>(original), Obstacle.NotMocked);
  return changetype<Mock>(found).calls;
}

function slotOf<F>(callee: F): u32 {
  return changetype<usize>(callee) ? firstSlot(load<u32>(changetype<usize>(callee))) : 0;
}

function install(original: u32, replacement: u32): void {
  const obstacle = original && replacement ? obstacleTo(original) : Obstacle.NotAFunction;
  if (obstacle) refuse(original, obstacle);
  // No function is in slot 0. The call only has `intercept` compiled, for the prologues.
  intercept(0);
  undoLater(rewind, newest);
  newest = new Mock(original, replacement, newest);
}

function rewind(older: Mock | null): void {
  newest = older;
}

function find(original: u32): Mock | null {
  let candidate = newest;
  while (candidate && candidate.original != original) candidate = candidate.older;
  return candidate;
}

function intercept(slot: u32): bool {
  const found = find(slot);
  if (!found) return false;
  found.calls++;
  destination = found.replacement;
  return destination != slot;
}

/** The compiler worker puts a return before this one for each function that it cannot redirect. */
function obstacleTo(slot: u32): Obstacle {
  return Obstacle.None;
}

/** Likewise for each further declaration of an import, so that all of them share their mocks. */
function firstSlot(slot: u32): u32 {
  return slot;
}
