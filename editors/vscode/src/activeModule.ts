import * as vscode from "vscode";
import { isPreview } from "./preview";
import { resourcesRequest } from "./protocol";
import type { RegisterMap } from "./registerMap";
import { documentSelector, type Server } from "./server";
import type { SourceMaps } from "./sourceMaps";

export interface Module {
  uri: vscode.Uri;
  map: RegisterMap;
}

/** Follows the file in the active editor. A preview stands for its source. */
export class ActiveModule implements vscode.Disposable {
  current: Module | undefined;

  private latest = 0;
  private readonly changed = new vscode.EventEmitter<Module | undefined>();
  private readonly subscriptions: vscode.Disposable;

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: Server,
    private readonly sourceMaps: SourceMaps,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      server.onDidChangeAnswers(() => this.refresh()),
      vscode.window.onDidChangeActiveTextEditor(() => this.refresh()),
    );
  }

  /** Asks the server again, and returns its answer even if a newer question has overtaken it. */
  async refresh(): Promise<Module | undefined> {
    const turn = ++this.latest;
    const uri = await this.activeSource();
    const map = uri && (await this.server.ask(resourcesRequest, uri));
    const module = uri && map && { uri, map };
    if (turn === this.latest) {
      this.current = module;
      this.changed.fire(module);
    }
    return module;
  }

  private async activeSource(): Promise<vscode.Uri | undefined> {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !vscode.languages.match(documentSelector, document)) {
      return undefined;
    } else if (!isPreview(document)) {
      return document.uri;
    }
    const map = await this.sourceMaps.of(document.uri);
    return map && vscode.Uri.parse(map.source);
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
