import * as vscode from "vscode";
import { ActiveModule } from "./activeModule";
import { BindingDiff } from "./bindingDiff";
import { DerivedFiles } from "./derivedFiles";
import { showAccessesOfLine } from "./hlslAccesses";
import { followLinkCommand, targetOf } from "./hoverLinks";
import { linkLines } from "./linkedLines";
import { containerEditor, ContainerEditor, openListing } from "./listings";
import { messageOf, withoutLinks } from "./messages";
import { isPreview, lower, lowerSelections, managePreviews } from "./preview";
import { ResourcesView } from "./resourcesView";
import { selectRootSignature } from "./rootSignature";
import { Server } from "./server";
import { showServerStatus } from "./serverStatus";
import { selectShaderModel, showShaderModel } from "./shaderModel";
import { SourceMaps } from "./sourceMaps";
import { reveal } from "./tabs";

let running: Server | undefined;

/** Does not wait for the server, since restored tabs and every command wait for activation. */
export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("DXIL", { log: true });
  const server = new Server(context.extensionPath, output);
  const files = new DerivedFiles(server);
  const sourceMaps = new SourceMaps(server, files);
  const active = new ActiveModule(server, sourceMaps);
  const diff = new BindingDiff(server, active);

  context.subscriptions.push(
    output,
    files,
    sourceMaps,
    active,
    diff,
    managePreviews(server),
    linkLines(sourceMaps),
    showServerStatus(server),
    showShaderModel(active),
    publishContextKeys(active),
    vscode.window.registerWebviewViewProvider(
      "dxil.resources",
      new ResourcesView(context.extensionUri, server, active),
    ),
    vscode.window.registerCustomEditorProvider(containerEditor, new ContainerEditor(server)),
    vscode.commands.registerCommand(followLinkCommand, followLink),
    command("dxil.openPreview", () => lowerActive(server, active)),
    command("dxil.openSelectionPreview", () => lowerActiveSelections(server)),
    command("dxil.openListing", (file) => openListing(server, file)),
    command("dxil.showAccessesOfLine", () => showAccessesOfLine(server)),
    command("dxil.selectRootSignature", (clicked) => selectRootSignature(active, clicked)),
    command("dxil.compareBindings", (_clicked, selected) => diff.compare(selected)),
    command("dxil.selectShaderModel", selectShaderModel),
    command("dxil.restartServer", () => server.restart()),
    command("dxil.showOutput", () => output.show()),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration("dxil.server")) {
        server.restart();
      } else if (event.affectsConfiguration("dxil")) {
        await server.sendSettings();
      }
    }),
  );
  running = server;
  server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** Registers a command whose errors are messages for the user. The arguments are those of a menu. */
function command(name: string, run: (clicked?: vscode.Uri, selected?: vscode.Uri[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(name, async (clicked?: vscode.Uri, selected?: vscode.Uri[]) => {
    try {
      await run(clicked, selected);
    } catch (error) {
      void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
    }
  });
}

function followLink(argument: string): Promise<void> {
  const { uri, ...position } = targetOf(argument);
  return reveal(vscode.Uri.parse(uri), position);
}

async function lowerActive(server: Server, active: ActiveModule): Promise<void> {
  await server.whenRunning();
  const module = await active.refresh();
  if (!module?.map.canLower) {
    throw new Error("Only LLVM IR for DirectX can be lowered to DXIL.");
  }
  await lower(module.uri, module.position);
}

async function lowerActiveSelections(server: Server): Promise<void> {
  await server.whenRunning();
  const editor = vscode.window.activeTextEditor;
  if (!editor || isPreview(editor.document)) {
    throw new Error("Select the lines to lower in their source.");
  }
  await lowerSelections(editor);
}

/** Sets what the `when` clauses of package.json test. */
function publishContextKeys(active: ActiveModule): vscode.Disposable {
  return active.onDidChange((module) => {
    void vscode.commands.executeCommand("setContext", "dxil.hasModule", module !== undefined);
    void vscode.commands.executeCommand("setContext", "dxil.canLower", module?.map.canLower ?? false);
    // Never unset, or the side bar would close whenever another file is shown.
    if (module?.map.resources.length) {
      void vscode.commands.executeCommand("setContext", "dxil.hasSeenResources", true);
    }
  });
}
