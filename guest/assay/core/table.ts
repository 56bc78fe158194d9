// What `each` is made of, in every library that has it.

import { reflect } from "./reflect";

@external("assay", "nameRow")
declare function nameRow(row: i32, template: string, index: i32, stringClass: u32): string;

/** Does not return. */
@external("assay", "refuseEmptyTable")
declare function refuseEmptyTable(template: string): void;

/** Declares a test or group whose `body` is called with `context`. */
export type Declare = (flags: i32, name: string, body: usize, context: usize) => void;

@final
class Row<T> {
  constructor(
    readonly value: T,
    readonly body: (row: T) => void,
  ) {}
}

export function declareRows<T>(
  declaration: Declare,
  flags: i32,
  rows: T[],
  name: string,
  body: (row: T) => void,
): void {
  if (!rows.length) refuseEmptyTable(name);
  const run = (row: Row<T>): void => {
    const body = row.body;
    body(row.value);
  };
  for (let index = 0; index < rows.length; index++) {
    // From here on only the host knows the row, so the collector must be told to keep it.
    const row = __pin(changetype<usize>(new Row<T>(rows[index], body)));
    declaration(flags, nameRow(reflect<T>(rows[index]), name, index, idof<string>()), changetype<usize>(run), row);
  }
}
