import * as vscode from "vscode";
import { TextDocumentContentRefreshRequest, TextDocumentContentRequest } from "vscode-languageclient/node";
import { messageOf } from "./messages";
import { schemes } from "./protocol";
import { describe, type Server } from "./server";
import { editorsOf, isSame } from "./tabs";

const outOfDate = "; OUT OF DATE: ";

/**
 * The server's previews, listings and embedded sources, as read-only files.
 * VS Code restores the tabs of a file system after a reload, but not those of a content provider.
 */
export class DerivedFiles implements vscode.FileSystemProvider, vscode.Disposable {
  /** VS Code reads a file again only if its time has changed. */
  private readonly times = new Map<string, number>();
  private clock = Date.now();
  /** Hidden previews that are to be read again once they are in view. */
  private readonly postponed = new Set<string>();
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  private readonly read = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions: vscode.Disposable;

  readonly onDidChangeFile = this.changed.event;

  /** Fires when the server has made a document again, even if its text is the same. */
  readonly onDidRead = this.read.event;

  constructor(private readonly server: Server) {
    const isReadonly = new vscode.MarkdownString("This is read-only, since it is made from another file.");
    const options = { isReadonly, isCaseSensitive: true };
    this.subscriptions = vscode.Disposable.from(
      this.changed,
      this.read,
      ...Object.values(schemes).map((scheme) => vscode.workspace.registerFileSystemProvider(scheme, this, options)),
      server.onDidCreateClient((client) => {
        client.onRequest(TextDocumentContentRefreshRequest.type, ({ uri }) => this.refresh(vscode.Uri.parse(uri)));
      }),
      server.onDidChangeState(() => this.refreshAll()),
      vscode.window.onDidChangeVisibleTextEditors((editors) => this.catchUp(editors)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => revealNotice(document)),
    );
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    // Breadcrumbs ask about the folders above a document, which lack its query.
    const type = uri.query ? vscode.FileType.File : vscode.FileType.Directory;
    return { type, ctime: 0, mtime: this.times.get(uri.toString()) ?? 0, size: 0 };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from(await this.textOf(uri));
  }

  readDirectory = () => [];
  watch = () => vscode.Disposable.from();
  createDirectory = refuse;
  writeFile = refuse;
  delete = refuse;
  rename = refuse;

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async textOf(uri: vscode.Uri): Promise<string> {
    const shown = vscode.workspace.textDocuments.find((document) => isSame(document.uri, uri));
    if (shown && this.server.state.kind !== "running") {
      return markOutOfDate(shown, describe(this.server.state));
    }
    try {
      const { text } = await this.server.request(TextDocumentContentRequest.type, { uri: uri.toString() });
      this.read.fire(uri);
      return text;
    } catch (error) {
      return shown ? markOutOfDate(shown, messageOf(error)) : `; Nothing to show: ${oneLine(messageOf(error))}\n`;
    }
  }

  private refresh(uri: vscode.Uri): void {
    this.postponed.delete(uri.toString());
    this.times.set(uri.toString(), ++this.clock);
    this.changed.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  /** A new server keeps a document up to date only once it has been asked for it. */
  private refreshAll(): void {
    for (const { uri } of vscode.workspace.textDocuments) {
      if (uri.scheme === schemes.preview && editorsOf(uri).length === 0) {
        this.postponed.add(uri.toString());
      } else if (Object.values(schemes).includes(uri.scheme)) {
        this.refresh(uri);
      }
    }
  }

  private catchUp(editors: readonly vscode.TextEditor[]): void {
    for (const { document } of editors) {
      if (this.postponed.has(document.uri.toString())) {
        this.refresh(document.uri);
      }
    }
  }
}

/** When a document shrinks to one line of notice, an editor that was scrolled would show only the blank below it. */
function revealNotice({ uri, lineCount }: vscode.TextDocument): void {
  if (Object.values(schemes).includes(uri.scheme) && lineCount <= 2) {
    editorsOf(uri).forEach((editor) => editor.revealRange(new vscode.Range(0, 0, 0, 0)));
  }
}

function markOutOfDate(document: vscode.TextDocument, reason: string): string {
  const isMarked = document.lineAt(0).text.startsWith(outOfDate);
  const body = document.getText(new vscode.Range(isMarked ? 1 : 0, 0, document.lineCount, 0));
  return `${outOfDate}${oneLine(reason)}\n${body}`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ");
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
