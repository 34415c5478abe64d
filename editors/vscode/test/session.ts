import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Browser } from "playwright-core";
import { CodeServer } from "./codeServer";
import { appears, launchChromium, vanishes, Workbench } from "./workbench";

/** VS Code with the packaged extension, on a copy of the examples and fixtures. All scenarios share one. */
export class Session {
  code!: Workbench;

  private server!: CodeServer;
  private browser: Browser | undefined;
  private opened = "";

  async start(): Promise<void> {
    this.server = new CodeServer();
    cpSync("../../examples", this.server.workspace, { recursive: true });
    cpSync("test/fixtures", this.server.workspace, { recursive: true });
    this.server.install(`dxil-lsp-${process.platform}-${process.arch}.vsix`);
    const address = await this.server.start();
    this.browser = await launchChromium();
    this.code = await Workbench.load(this.browser, address, this.server.workspace);
    await this.code.hideSideBar();
  }

  async reset(): Promise<void> {
    this.configure({});
    await this.code.closeEditors();
    await vanishes(this.code.status("SM 6."));
    await this.code.hideSideBar();
    await this.code.clearNotifications();
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    await this.server.stop();
  }

  /** Replaces the workspace's settings, which code-server watches, unlike the user's. */
  configure(settings: object): void {
    this.write(".vscode/settings.json", JSON.stringify(settings));
  }

  path(file: string): string {
    return path.join(this.server.workspace, file);
  }

  read(file: string): string {
    return readFileSync(this.path(file), "utf8");
  }

  /** In one step, so that nobody reads half a file. */
  write(file: string, content: string | Buffer, mode = 0o644): void {
    const draft = this.path("../draft");
    writeFileSync(draft, content, { mode });
    mkdirSync(path.dirname(this.path(file)), { recursive: true });
    renameSync(draft, this.path(file));
  }

  copy(from: string, to: string): void {
    this.write(to, readFileSync(this.path(from)));
  }

  /** Opens a text file, to which `moveTo` and the like then refer. */
  async openText(file: string): Promise<void> {
    this.opened = file;
    await this.code.open(file);
  }

  /** Waits for the server's answers too, since lenses and hints move the text. */
  async open(file: string): Promise<void> {
    await this.openText(file);
    await this.moveTo("define ");
    await appears(this.code.status("SM 6."));
    await appears(this.code.active.find(".codelens-decoration a"));
    await appears(this.code.active.line("index:"));
  }

  /** Opens blur.ll or a copy of it, and its preview. */
  async openWithPreview(file = "blur.ll"): Promise<void> {
    await this.open(file);
    await this.code.left.root.getByRole("button", { name: "Lower to DXIL" }).click();
    await appears(this.code.right.shows(file.replace(/ll$/, "dxil.ll")));
    await this.moveTo("%row = ");
    await this.code.right.linksTo("@dx.op.createHandle");
  }

  positionOf(text: string): [line: number, column: number] {
    const content = this.read(this.opened);
    assert.ok(content.includes(text), `${this.opened} lacks ${text}`);
    const lines = content.slice(0, content.indexOf(text)).split("\n");
    return [lines.length, (lines.at(-1)?.length ?? 0) + 1];
  }

  moveTo(text: string): Promise<void> {
    return this.code.goTo(...this.positionOf(text));
  }

  cursorReaches(text: string): Promise<void> {
    return appears(this.code.status(`Ln ${this.positionOf(text)[0]}, Col`));
  }

  /** Types over the first character of the text. */
  async overtype(text: string, replacement: string): Promise<void> {
    await this.moveTo(text);
    await this.code.page.keyboard.press("Delete");
    await this.code.page.keyboard.type(replacement);
  }

  /** Moves Rows in blur.ll to another space. */
  moveRows(space: number): Promise<void> {
    return this.overtype("2, i32 1, i32 4, i32 2, ptr @Rows", `${space}`);
  }

  previewHasRowsIn(space: number): Promise<void> {
    return appears(
      this.code.page.locator(".view-line", { hasText: new RegExp(`i32\\s4,\\si32\\s${space},\\si8\\s1`) }),
    );
  }
}
