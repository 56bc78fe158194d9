// The declarations of the globals that as-pect's imports cannot express. A `context` of 0 means that `body` takes none.

export const enum Mark {
  TEST = 0,
  GROUP = 1,
  SKIP = 2,
}

@external("assay", "declareMarked")
export declare function declareMarked(marks: i32, name: string, body: usize, context: usize): void;

/** An import of its own, since a module that has it must be searched for its focus before any test runs. */
@external("assay", "declareFocused")
export declare function declareFocused(marks: i32, name: string, body: usize, context: usize): void;
