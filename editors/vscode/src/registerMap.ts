// The answer to dxil/resources. The webview shares these types, so this file imports nothing.

export interface RegisterMap {
  canLower: boolean;
  shaderModel: string;
  resources: Resource[];
  spaces: Space[];
}

export type ResourceClass = "SRV" | "UAV" | "CBV" | "Sampler";

export interface Resource {
  name: string;
  class: ResourceClass;
  type: string;
  declaration: string;
  registers: string;
  space: number;
  /** Null, like `upper`, if the resource has no register. */
  lower: number | null;
  upper: number | null;
  unbounded: boolean;
  implicit: boolean;
  overlaps: boolean;
  range: { start: Position; end: Position };
}

export interface Space {
  class: ResourceClass;
  letter: string;
  space: number;
  gaps: Interval[];
}

/** Registers from `lower` to `upper`, both included. */
export interface Interval {
  lower: number;
  upper: number;
}

interface Position {
  line: number;
  character: number;
}

/** What the Resources view is sent: the map of the active file, if there is one. */
export interface ViewState {
  map?: RegisterMap;
}

/** What the Resources view sends back. `index` is into `RegisterMap.resources`. */
export type ViewMessage = { kind: "ready" } | { kind: "reveal"; index: number };
