import { Declare } from "../core/table";
import { declareFocused, declareMarked, Mark } from "../globals/marks";
import { Gen } from "./gen";
import { checkProperty } from "./imports";

export type Law = (g: Gen) => void;

/** A test that runs `body` on many drawn examples. `examples` is how many, or 0 for the run's own number. */
export function property(name: string, body: Law, examples: i32 = 0): void {
  declareProperty(declareMarked, Mark.TEST, name, body, examples);
}

export namespace property {
  export function only(name: string, body: Law, examples: i32 = 0): void {
    declareProperty(declareFocused, Mark.TEST, name, body, examples);
  }

  export function skip(name: string, body: Law, examples: i32 = 0): void {
    declareProperty(declareMarked, Mark.SKIP, name, body, examples);
  }
}

@final
class Property {
  constructor(
    readonly name: string,
    readonly body: Law,
    readonly examples: i32,
  ) {}
}

function declareProperty(declaration: Declare, marks: i32, name: string, body: Law, examples: i32): void {
  declaration(marks, name, changetype<usize>(check), __pin(changetype<usize>(new Property(name, body, examples))));
}

function check(property: Property): void {
  checkProperty(
    property.name,
    property.examples,
    changetype<usize>(run),
    changetype<usize>(runAndShow),
    changetype<usize>(property.body),
  );
}

function run(body: Law): void {
  body(new Gen(false));
}

function runAndShow(body: Law): void {
  body(new Gen(true));
}
