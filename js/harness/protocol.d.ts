// The messages of src/harness/remote/protocol.rs and links.rs.

export interface Wasi {
  args: string[];
  env: [string, string][];
  preopens: [string, string][];
}

interface Named {
  module: string;
  name: string;
  own: "ignored" | "calledFirst" | "preferred";
}

export interface HostLink extends Named {
  to: "host";
  texts: { position: number; when: [number, number] | null }[];
  answer: "Awaited" | "Nothing" | "Serial" | "FirstArgument" | "One" | "Never";
  wantsStack: boolean;
}

export type Link = HostLink | (Named & { to: "tick" | "wasi" | "memory" | "missing" | "value" });

export interface Instantiate {
  op: "instantiate";
  links: Link[];
  memory: WebAssembly.MemoryDescriptor;
  wasi: Wasi;
}

export interface Call {
  op: "call";
  export: string;
  arguments: number[];
  serial: number;
  recover: number | null;
}

export type Order =
  | Instantiate
  | Call
  | { op: "global"; export: string }
  | { op: "read"; address: number; length: number }
  | { op: "write"; address: number }
  | { op: "answer" | "stop" | "finish" }
  | { op: "startClock"; milliseconds: number }
  | { op: "save" | "restore" | "forget"; state: number };

export interface Trap {
  why: "engine" | "thrown" | "timeout" | "stopped" | "missing" | "refused";
  text: string;
  offsets: number[];
}

export type Reply =
  | { kind: "ready" | "running" | "data" }
  | { kind: "waiting"; stackPointer: number }
  | { kind: "done"; value: number }
  | ({ kind: "trapped"; fault: number } & Trap);

/** Import modules by name. */
export type Imports = Record<string, Record<string, any>>;
