import * as vscode from "vscode";
import type { ActiveModule } from "./activeModule";
import { diffRequest } from "./protocol";
import type { Server } from "./server";
import { workspacePaths } from "./settings";
import { fileName, openTab } from "./tabs";

const reportUri = vscode.Uri.from({ scheme: "dxil-diff", path: "/Binding changes" });

/** Shows what an engine must change between two shaders, in one read-only tab that each comparison reuses. */
export class BindingDiff implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private report = "";
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions: vscode.Disposable;

  readonly onDidChange = this.changed.event;

  constructor(
    private readonly server: Server,
    private readonly active: ActiveModule,
  ) {
    const provider = vscode.workspace.registerTextDocumentContentProvider(reportUri.scheme, this);
    this.subscriptions = vscode.Disposable.from(this.changed, provider);
  }

  /** Takes the two files selected in the Explorer, or else asks for an older build of the active shader. */
  async compare(selected?: vscode.Uri[]): Promise<void> {
    const [before, after] = selected ?? (await this.pickBuilds());
    if (!before || !after) {
      return;
    }
    const { changes } = await this.server.request(diffRequest, { old: before.toString(), new: after.toString() });
    const lines = changes.length > 0 ? changes.map(({ text }) => text) : ["Their bindings are the same."];
    this.report = [`Old: ${nameOf(before)}`, `New: ${nameOf(after)}`, "", ...lines, ""].join("\n");
    this.changed.fire(reportUri);
    await openTab(reportUri, { preview: false });
  }

  provideTextDocumentContent(): string {
    return this.report;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async pickBuilds(): Promise<vscode.Uri[]> {
    const module = await this.active.refresh();
    if (!module) {
      throw new Error("Open a shader, or select two in the Explorer.");
    }
    const file = vscode.Uri.parse(module.map.file);
    const older = await vscode.window.showOpenDialog({ title: `The build to compare ${fileName(file)} with` });
    return older ? [...older, file] : [];
  }
}

function nameOf(uri: vscode.Uri): string {
  return uri.scheme === "file" ? workspacePaths().spell(uri.fsPath) : fileName(uri);
}
