import * as vscode from "vscode";
import {
  LanguageClient,
  RevealOutputChannelOn,
  State,
  type Executable,
  type RequestType,
  type TextDocumentIdentifier,
} from "vscode-languageclient/node";
import { messageOf, withoutLinks } from "./messages";
import { isPreview, reloadPreviews, showPreview } from "./preview";
import { previewScheme, showPreviewNotification } from "./protocol";
import { executeServerCommand } from "./serverCommands";
import { findServer, resolvePath } from "./serverPath";

/** By pattern too, since another extension may own `.ll`. Not by every scheme, or each Git revision would be diagnosed. */
export const documentSelector = [
  { scheme: "file", language: "dxil" },
  { scheme: "file", pattern: "**/*.ll" },
  { scheme: "untitled", language: "dxil" },
  { scheme: previewScheme },
];

/** The dxil-lsp process, across restarts. */
export class Server {
  private client: LanguageClient | undefined;
  private lastTransition = Promise.resolve();
  private readonly changed = new vscode.EventEmitter<vscode.Uri | undefined>();

  /** Fires when answers about a document, or about all of them, may have changed. */
  readonly onDidChangeAnswers = this.changed.event;

  constructor(
    private readonly extensionFolder: string,
    private readonly output: vscode.LogOutputChannel,
  ) {}

  restart(): Promise<void> {
    return this.enqueue(async () => {
      await this.stopClient();
      await this.startClient();
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.stopClient());
  }

  async sendSettings(): Promise<void> {
    if (this.client?.isRunning()) {
      const dxil = vscode.workspace.getConfiguration().get("dxil");
      await this.client.sendNotification("workspace/didChangeConfiguration", { settings: { dxil } });
      this.changed.fire(undefined);
    }
  }

  /** Undefined if the server is down, or the document was closed or edited meanwhile. A later event asks again. */
  async ask<R>(request: RequestType<TextDocumentIdentifier, R, void>, uri: vscode.Uri): Promise<R | undefined> {
    try {
      return this.client?.isRunning() ? await this.client.sendRequest(request, { uri: uri.toString() }) : undefined;
    } catch (error) {
      this.output.debug(`${request.method}: ${messageOf(error)}`);
      return undefined;
    }
  }

  private enqueue(transition: () => Promise<void>): Promise<void> {
    this.lastTransition = this.lastTransition.then(transition).catch((error: unknown) => {
      void this.reportFailure(messageOf(error));
    });
    return this.lastTransition;
  }

  private async startClient(): Promise<void> {
    const executable = this.executable();
    this.output.info(`Starting ${executable.command}`);
    const client: LanguageClient = new LanguageClient("dxil", "dxil-lsp", executable, {
      documentSelector,
      outputChannel: this.output,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: () => ({ ...vscode.workspace.getConfiguration().get<object>("dxil"), clientShowsPreview: true }),
      middleware: {
        executeCommand: (command, args) => executeServerCommand(client, command, args),
        // A preview would only repeat the lenses and problems of its source.
        provideCodeLenses: (document, token, next) => (isPreview(document) ? [] : next(document, token)),
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, uri.scheme === previewScheme ? [] : diagnostics);
          this.changed.fire(uri); // they are published after every settled change
        },
      },
    });
    client.onNotification(showPreviewNotification, ({ uri }) => showPreview(vscode.Uri.parse(uri)));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) {
        this.changed.fire(undefined);
      } else if (newState === State.Running) {
        // Also after a crash, when the client restarts by itself. Its features are ready once start() resolves.
        void client.start().then(() => reloadPreviews(client));
      }
    });
    this.client = client;
    await client.start();
  }

  private async stopClient(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      // A server that hangs is the usual reason for a restart, and the client kills it after this error.
      await client.dispose().catch((error: unknown) => this.output.warn(messageOf(error)));
    }
  }

  private executable(): Executable {
    const settings = vscode.workspace.getConfiguration("dxil.server");
    const workspaceFolder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    const around = { extensionFolder: this.extensionFolder, workspaceFolder, searchPath: process.env.PATH ?? "" };
    const logFile = settings.get<string>("logFile", "");
    return {
      command: findServer(settings.get("path", ""), around),
      args: logFile ? ["serve", "--log-file", resolvePath(logFile, workspaceFolder)] : ["serve"],
    };
  }

  private async reportFailure(message: string): Promise<void> {
    this.output.error(message);
    const choice = await vscode.window.showErrorMessage(withoutLinks(message), "Open Settings", "Show Output");
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "dxil.server");
    } else if (choice === "Show Output") {
      this.output.show();
    }
  }
}
