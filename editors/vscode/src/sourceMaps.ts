import * as vscode from "vscode";
import type { DerivedFiles } from "./derivedFiles";
import { sourceMapRequest, type SourceMap } from "./protocol";
import type { Server } from "./server";

/** The source map of each preview, kept with its text so that neither the cursor nor a key costs a lowering. */
export class SourceMaps implements vscode.Disposable {
  private readonly byPreview = new Map<string, Promise<SourceMap | undefined>>();
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: Server,
    files: DerivedFiles,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      files.onDidRead((uri) => {
        this.byPreview.delete(uri.toString());
        this.changed.fire();
      }),
      server.onDidChangeState(() => {
        this.byPreview.clear();
        this.changed.fire();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.byPreview.delete(uri.toString())),
    );
  }

  of(preview: vscode.Uri): Promise<SourceMap | undefined> {
    const uri = preview.toString();
    const map = this.byPreview.get(uri) ?? this.server.ask(sourceMapRequest, { uri });
    this.byPreview.set(uri, map);
    return map;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
