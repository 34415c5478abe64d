import * as vscode from "vscode";
import { documentSelector } from "./client";
import { isPreview } from "./preview";
import { resourcesRequest } from "./protocol";
import type { RegisterMap } from "./registerMap";
import type { Server } from "./server";
import type { SourceMaps } from "./sourceMaps";

interface Place {
  uri: vscode.Uri;
  /** Which part of the document is meant, if it has several. */
  position: vscode.Position;
}

export interface Module extends Place {
  map: RegisterMap;
}

/**
 * Follows the module under the cursor. A preview stands for its source.
 * While the focus is elsewhere, such as in the output, the last module stays for as long as it is in view.
 */
export class ActiveModule implements vscode.Disposable {
  current: Module | undefined;

  private editor: vscode.TextEditor | undefined;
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
      vscode.window.onDidChangeVisibleTextEditors(() => this.refresh()),
      vscode.window.onDidChangeTextEditorSelection(
        ({ textEditor }) => this.mayHaveChangedPart(textEditor) && this.refresh(),
      ),
    );
  }

  /** Asks the server again, and returns its answer even if a newer question has overtaken it. */
  async refresh(): Promise<Module | undefined> {
    const turn = ++this.latest;
    this.editor = this.chooseEditor();
    const place = this.editor && (await this.placeOf(this.editor));
    const module = place && (await this.moduleAt(place));
    if (turn === this.latest) {
      this.current = module;
      this.changed.fire(module);
    }
    return module;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private chooseEditor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const shaders = visibleTextEditors.filter(({ document }) => vscode.languages.match(documentSelector, document));
    return [activeTextEditor, this.editor].find((editor) => editor && shaders.includes(editor)) ?? shaders[0];
  }

  private async placeOf({ document, selection }: vscode.TextEditor): Promise<Place | undefined> {
    if (!isPreview(document)) {
      return { uri: document.uri, position: selection.active };
    }
    const map = await this.sourceMaps.of(document.uri);
    const line = map?.lines.find((source) => source >= 0) ?? 0;
    return map && { uri: vscode.Uri.parse(map.source), position: new vscode.Position(line, 0) };
  }

  private async moduleAt(place: Place): Promise<Module | undefined> {
    const { line, character } = place.position;
    const map = await this.server.ask(resourcesRequest, { uri: place.uri.toString(), position: { line, character } });
    return map && { ...place, map };
  }

  private mayHaveChangedPart(editor: vscode.TextEditor): boolean {
    return editor === this.editor && this.current?.map.part !== undefined;
  }
}
