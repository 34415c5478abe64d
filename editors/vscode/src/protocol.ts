// What dxil-lsp adds to LSP. docs/editors.md is the reference.

import {
  NotificationType,
  RequestType,
  type Location,
  type Position,
  type TextDocumentIdentifier,
} from "vscode-languageclient/node";
import type { RegisterMap } from "./registerMap";

/** Of the read-only documents that the server derives from files. */
export const schemes = {
  preview: "dxil-preview",
  listing: "dxil-listing",
  embeddedSource: "dxil-source",
};

export const serverCommands = {
  lower: "dxil.lower",
  lowerSelection: "dxil.lowerSelection",
  showAccesses: "dxil.showAccesses",
};

export interface SourceMap {
  source: string;
  /** For each line of the preview, the first line of the statement that it was made from, or -1. */
  lines: number[];
  /** Likewise, the last. */
  endLines: number[];
}

export interface Place extends TextDocumentIdentifier {
  position: Position;
}

export interface Access extends Location {
  text: string;
}

export interface Comparison {
  old: string;
  new: string;
}

export const resourcesRequest = new RequestType<Place, RegisterMap, void>("dxil/resources");
export const sourceMapRequest = new RequestType<TextDocumentIdentifier, SourceMap, void>("dxil/sourceMap");
export const listingRequest = new RequestType<TextDocumentIdentifier, TextDocumentIdentifier, void>("dxil/listing");
export const accessesOfLineRequest = new RequestType<Place, Access[], void>("dxil/accessesOfLine");
export const diffRequest = new RequestType<Comparison, { changes: { text: string }[] }, void>("dxil/diff");

export const showPreviewNotification = new NotificationType<TextDocumentIdentifier>("dxil/showPreview");
export const previewMovedNotification = new NotificationType<{ from: string; to: string }>("dxil/previewMoved");
export const visiblePreviewsNotification = new NotificationType<{ uris: string[] }>("dxil/visiblePreviews");
