import * as vscode from "vscode";
import { sourceMapRequest, type SourceMap } from "./protocol";
import type { Server } from "./server";

/** The source map of each preview, kept so that moving the cursor costs no request. */
export class SourceMaps implements vscode.Disposable {
  private readonly byPreview = new Map<string, Promise<SourceMap | undefined>>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscription: vscode.Disposable;

  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {
    // An edit of a preview or of its source both end in this event.
    this.subscription = server.onDidChangeAnswers(() => {
      this.byPreview.clear();
      this.changed.fire();
    });
  }

  of(preview: vscode.Uri): Promise<SourceMap | undefined> {
    const map = this.byPreview.get(preview.toString()) ?? this.server.ask(sourceMapRequest, preview);
    this.byPreview.set(preview.toString(), map);
    return map;
  }

  dispose(): void {
    this.subscription.dispose();
    this.changed.dispose();
  }
}
