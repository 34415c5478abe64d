// The answer to dxil/resources. The webview shares these types, so this file imports nothing.

export interface RegisterMap {
  canLower: boolean;
  shaderModel: string;
  /** The URI of the document's file, which for a listing is its container. */
  file: string;
  /** The triple of a RUN line, if the module states none. */
  assumedTriple?: string;
  noTriple?: boolean;
  /** The URI of the file that the settings choose. */
  rootSignature?: string;
  /** What the listing of a container lacks, and why. */
  notes?: string[];
  /** Which of the document's modules this is, if it has several. */
  part?: { name: string };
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
  /** Where the root signature binds its first register. */
  root?: { text: string };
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

/** What the Resources view is sent: the map of the active module, or why there is none. */
export type ViewState = { map: RegisterMap; captions: string[] } | { excuse: string };

/** What the Resources view sends back. `index` is into `RegisterMap.resources`. */
export type ViewMessage = { kind: "ready" } | { kind: "reveal"; index: number };
