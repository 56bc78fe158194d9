/** A group or a test. */
export interface Node {
  /** Its place among its siblings, at each level from the top. */
  nodeIndex: number[];
  nodeId: number;
  parentNodeId: number;
  declarationOrder: number;
  kind: number;
  declarationMode: number;
  sequenceMode: number;
  preferredRunnerMode: number;
  preferredFailurePolicy: number;
  dependencyNodeIds: number[];
  only: boolean;
  expectFailure: boolean;
  name: string;
}

export type EventType =
  | `node${"Found" | "Start" | "Pass" | "Fail"}`
  | `callback${"Start" | "Pass" | "Fail"}`
  | "failMessage"
  | "diagnostic"
  | "log"
  | "debug";

export type EventData = Record<string, unknown>;

export interface Execution {
  node: Node;
  ok: boolean;
  events: { type: EventType; data: EventData }[];
}

/** One top-level node, with all that is under it. */
export interface Branch {
  root: Node;
  discovery: { ok: boolean; nodes: Node[]; testCount: number };
  executions: Execution[];
  ok: boolean;
}

export interface PlanIssue {
  type: string;
  issueLabel: string;
  targetIdentityKey: string;
  dependencyIdentityKey: string;
  hintName?: string;
  hintValue?: unknown;
}

export interface Coverage {
  points: { id: number; file: string; line: number; column: number; coverType: number }[];
  coveredIds: number[];
}

export interface Summary {
  ok: boolean;
  discoveryOk: boolean;
  planningOk: boolean;
  discoveredTestCount: number;
  topLevelNodes: Node[];
  workerCount: number;
  planIssues: PlanIssue[];
  blocked: { node: Node; issueType: string; issueLabel: string; dependencyIdentityKey: string }[];
  coverage: Coverage | null;
}

export interface Result extends Summary {
  metadata: Summary;
  branches: Branch[];
}

/** Each event has one listener, which replaces any earlier one. */
export type Listeners = {
  [Type in EventType as `on${Capitalize<Type>}`]: (listener: (data: EventData) => void) => void;
};

export interface Harness extends Listeners {
  start(): Promise<Result>;
  discover(nodeIndex: ArrayLike<number>): boolean;
  run(nodeIndex: ArrayLike<number>): boolean;
  callI32(exportName: string): number;
  getCoverageSnapshot(): Coverage | null;
  resetCoverage(): void;
  close(): void;
}

export interface Options {
  artifactOptions: { projectRoot: string; sourceFiles: string[]; updateSnapshots: boolean };
}

/** What the module of a custom harness exports. */
export interface Runtime {
  name?: string;
  /** Edits the compiler's flags in place. */
  mutateCompilerArguments?(flags: string[]): void;
  /** Is called once for each spec file. */
  createHarness(bytes: Uint8Array, options: Options): Pick<Harness, "start"> & Partial<Harness>;
}

/** assay's own harness for one compiled spec, on wasmtime. */
export function createHarness(bytes: ArrayBuffer | ArrayBufferView, options?: Options): Harness;
