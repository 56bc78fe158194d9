// Compiled as an entry file beside each spec under --detect-leaks.

import { Runtime } from "shared/runtime";

@external("assay", "countLive")
declare function countLive(classId: u32, count: i32): void;

// Both collectors keep their objects in rings, linked through the header that comes before each object.
@inline const HEADER_SIZE: usize = 20;
@inline const NEXT_OFFSET = 4;
@inline const CLASS_OFFSET = 12;
@inline const COLOUR_BITS: usize = 3;

/** Collects garbage, and tells the host what is left. */
export function __census(): void {
  if (ASC_RUNTIME == Runtime.Stub) {
    ERROR("--detect-leaks needs a garbage collector, and the stub runtime has none.");
  } else {
    __collect();
    const classes = load<u32>(__rtti_base);
    const counts = new StaticArray<i32>(classes);
    // A new object joins the ring of the survivors, and pinning moves it to the only other one.
    countRing(counts);
    __pin(changetype<usize>(counts));
    countRing(counts);
    __unpin(changetype<usize>(counts));
    for (let id: u32 = 0; id < classes; id++) if (counts[id]) countLive(id, counts[id]);
  }
}

/** Counts the other objects in the ring that `counts` itself is in. */
function countRing(counts: StaticArray<i32>): void {
  const start = changetype<usize>(counts) - HEADER_SIZE;
  for (let header = next(start); header != start; header = next(header)) {
    // A ring's own head lies in static memory.
    if (header >= __heap_base) counts[load<u32>(header, CLASS_OFFSET)]++;
  }
}

function next(header: usize): usize {
  return load<usize>(header, NEXT_OFFSET) & ~COLOUR_BITS;
}
