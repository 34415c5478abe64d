// What dxil-lsp adds to LSP. docs/editors.md is the reference.

import { NotificationType, RequestType, type TextDocumentIdentifier } from "vscode-languageclient/node";
import type { RegisterMap } from "./registerMap";

export const previewScheme = "dxil-preview";

export const serverCommands = {
  lower: "dxil.lower",
  lowerSelection: "dxil.lowerSelection",
  showAccesses: "dxil.showAccesses",
};

export interface SourceMap {
  source: string;
  /** The source line of each preview line, or -1. */
  lines: number[];
  shaderModel: string;
}

export const resourcesRequest = new RequestType<TextDocumentIdentifier, RegisterMap, void>("dxil/resources");
export const sourceMapRequest = new RequestType<TextDocumentIdentifier, SourceMap, void>("dxil/sourceMap");
export const showPreviewNotification = new NotificationType<TextDocumentIdentifier>("dxil/showPreview");
