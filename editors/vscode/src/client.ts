import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  TextDocumentContentRequest,
  type DynamicFeature,
  type Location,
  type Position,
  type ShowMessageParams,
  type StaticFeature,
} from "vscode-languageclient/node";
import { followLinkCommand, withCommandLinks } from "./hoverLinks";
import { messageOf, withoutLinks } from "./messages";
import { schemes, serverCommands } from "./protocol";
import type { ServerProcess } from "./serverProcess";

/** By pattern too, since another extension may own `.ll`. Not by every scheme, or Git's revisions would be checked. */
export const documentSelector = [
  { scheme: "file", language: "dxil" },
  { scheme: "file", pattern: "**/*.ll" },
  { scheme: "untitled", language: "dxil" },
  { scheme: schemes.preview },
  { scheme: schemes.listing },
];

/** Speaks to one process. It neither restarts that nor tells the user of its failures: `Server` does both. */
export class Client extends LanguageClient {
  constructor({ child }: ServerProcess, outputChannel: vscode.LogOutputChannel, onDiagnostics: () => void) {
    super("dxil", "dxil-lsp", () => Promise.resolve({ reader: child.stdout, writer: child.stdin }), {
      documentSelector,
      outputChannel,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationOptions: { clientShowsPreview: true },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue }),
        closed: () => ({ action: CloseAction.DoNotRestart }),
      },
      middleware: {
        executeCommand: (command, args) => this.execute(command, args),
        provideHover: async (document, position, token, next) => mendLinks(await next(document, position, token)),
        // A preview would only repeat the lenses of its source.
        provideCodeLenses: (document, token, next) =>
          document.uri.scheme === schemes.preview ? [] : next(document, token),
        handleDiagnostics: (uri, diagnostics, next) => {
          next(uri, diagnostics);
          onDiagnostics();
        },
      },
    });
    this.onNotification(ShowMessageNotification.type, showMessage);
  }

  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  /** Leaves derived documents to `DerivedFiles`, since they must outlive a server. */
  override registerFeature(feature: StaticFeature | DynamicFeature<unknown>): void {
    const method = "registrationType" in feature ? feature.registrationType.method : undefined;
    if (method !== TextDocumentContentRequest.method) {
      super.registerFeature(feature);
    }
  }

  /** Runs a command of the server, be it from a code action, a code lens or the palette. */
  private async execute(command: string, args: unknown[]): Promise<unknown> {
    if (command === serverCommands.showAccesses) {
      return this.peekAccesses(...(args as [string, Position, Location[]]));
    }
    try {
      return await this.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
    } catch (error) {
      void vscode.window.showErrorMessage(withoutLinks(`Cannot lower to DXIL: ${messageOf(error)}`));
      return undefined;
    }
  }

  private peekAccesses(uri: string, position: Position, accesses: Location[]): Thenable<unknown> {
    const convert = this.protocol2CodeConverter;
    return vscode.commands.executeCommand(
      "editor.action.peekLocations",
      convert.asUri(uri),
      convert.asPosition(position),
      accesses.map((access) => convert.asLocation(access)),
      "peek",
      "Nothing accesses this resource",
    );
  }
}

function mendLinks(hover: vscode.Hover | null | undefined): vscode.Hover | null | undefined {
  for (const content of hover?.contents ?? []) {
    if (content instanceof vscode.MarkdownString) {
      content.value = withCommandLinks(content.value);
      content.isTrusted = { enabledCommands: [followLinkCommand] };
    }
  }
  return hover;
}

function showMessage({ type, message }: ShowMessageParams): void {
  const isFault = type === MessageType.Error || type === MessageType.Warning;
  const show = isFault ? vscode.window.showWarningMessage : vscode.window.showInformationMessage;
  void show(withoutLinks(message));
}
