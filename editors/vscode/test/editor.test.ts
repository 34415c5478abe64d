// Installs the packaged extension in code-server and uses it in Chromium.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import type { Browser } from "playwright-core";
import { CodeServer } from "./codeServer";
import { picture } from "./pictures";
import { appears, drawn, launchChromium, vanishes, Workbench } from "./workbench";

const hostileName = "<img src=x onerror=alert(1)> [go](command:workbench.action.quit) $(bug) **b**";

describe("the extension in VS Code", () => {
  let server: CodeServer;
  let browser: Browser | undefined;
  let code: Workbench;
  let opened = "";

  const read = (file: string) => readFileSync(path.join(server.workspace, file), "utf8");

  function positionOf(text: string): [line: number, column: number] {
    const content = read(opened);
    assert.ok(content.includes(text), `${opened} lacks ${text}`);
    const lines = content.slice(0, content.indexOf(text)).split("\n");
    return [lines.length, (lines.at(-1)?.length ?? 0) + 1];
  }

  const moveTo = (text: string) => code.goTo(...positionOf(text));
  const cursorReaches = (text: string) => appears(code.status(`Ln ${positionOf(text)[0]}, Col`));

  /** Types over the first character of the text. */
  async function overtype(text: string, replacement: string): Promise<void> {
    await moveTo(text);
    await code.page.keyboard.press("Delete");
    await code.page.keyboard.type(replacement);
  }

  /** Waits for the server's answers too, since lenses and hints move the text. */
  async function open(file: string): Promise<void> {
    await code.open((opened = file));
    await moveTo("define ");
    await appears(code.status("SM 6."));
    await appears(code.left.find(".codelens-decoration a"));
    await appears(code.left.line("index:"));
  }

  async function openPreview(): Promise<void> {
    await code.left.root.getByRole("button", { name: "Lower to DXIL" }).click();
    await appears(code.right.find(".tab", "blur.dxil.ll"));
    await moveTo("%row = ");
  }

  async function showResources(): Promise<void> {
    await code.run("DXIL: Focus on Resources View");
    await appears(code.resources.locator(".strip"));
    await code.page.waitForFunction(() => document.activeElement?.matches("iframe.webview"));
  }

  before(async () => {
    server = new CodeServer();
    cpSync("../../examples", server.workspace, { recursive: true });
    const hostile = read("faults.ll").replace('[6 x i8] c"Tiles', `[${hostileName.length + 1} x i8] c"${hostileName}`);
    writeFileSync(path.join(server.workspace, "hostile.ll"), hostile);
    server.install(`dxil-lsp-${process.platform}-${process.arch}.vsix`);
    const address = await server.start();
    browser = await launchChromium();
    code = await Workbench.load(browser, address);
    await code.run("View: Toggle Primary Side Bar Visibility");
  });

  afterEach(async (test) => {
    if ("passed" in test && !test.passed) {
      await code.page.screenshot({ path: `out/failed ${test.name}.png` });
    }
    server.configure({});
    await code.closeEditors();
    await vanishes(code.status("SM 6."));
    if (await code.page.locator(".part.sidebar").isVisible()) {
      await code.run("View: Toggle Primary Side Bar Visibility");
    }
  });

  after(async () => {
    await browser?.close();
    await server.stop();
  });

  it("names the resource and register in a hover, whose links lead into the file", async () => {
    await open("blur.ll");
    await moveTo("%row, i32 %id");
    await code.showHover("RWBuffer<float4> Rows[4] : register(u1, space2)");
    assert.match(await code.hover.innerText(), /element 2: u3, space2/);
    await picture(code.page, "hover", { around: [code.hover, code.left.line("ret void")] });

    await code.hover.getByText(`line ${positionOf("%row = ")[0]}`).first().click();
    await cursorReaches("%row = ");
    assert.equal(await code.page.locator(".tabs-container .tab").count(), 1);
  });

  it("marks an overlap as it is typed, and clears it", async () => {
    await open("faults.ll");
    const errors = code.left.find(".squiggly-error");
    await appears(errors.nth(2));
    await moveTo("%totals = ");
    await code.showHover("Totals (u2, space0) overlaps Tiles (u0-u3, space0)");
    await appears(code.hover.getByText("Quick Fix..."));
    await picture(code.page, "diagnostics", { around: [code.hover, code.left.line("ret void")], maxWidth: 1100 });
    await code.page.keyboard.press("Escape");

    await overtype("2, i32 1, i32 0, ptr @Totals", "4");
    await vanishes(errors.nth(1));
    await overtype("6, i32 1, i32 0, ptr @Even", "3");
    await appears(errors.nth(2));
  });

  it("mends an overlap with a quick fix", async () => {
    await open("faults.ll");
    await appears(code.left.find(".squiggly-error").nth(2));
    await moveTo("%totals = ");
    await code.page.keyboard.press("Control+.");
    await appears(code.page.locator(".action-widget .monaco-list-row", { hasText: "Totals" }));
    await code.page.keyboard.press("Enter");
    await vanishes(code.left.find(".squiggly-error").nth(1));
  });

  it("takes a sigil and dots as part of a name", async () => {
    await open("blur.ll");
    await code.left.line("@Rows.str = ").getByText("@Rows.str").dblclick();
    await appears(code.status(`(${"@Rows.str".length} selected)`));
  });

  it("hints at resources, operands, constants and members in a DXC listing", async () => {
    await open("lighting.dxil.ll");
    await moveTo("%14 = ");
    await appears(code.left.line("%14 Lights t0"));
    await appears(code.left.line("elementOffset: i32 12"));
    await appears(code.left.line("%12 LightIndex"));
    await appears(code.left.line("%13 ").filter({ hasText: /i32\s16\s\}\s*StructuredBuffer/ }));
    await picture(code.page, "inlay-hints", { around: [code.left.line("%11 "), code.left.line("%25 ")] });

    server.configure({ "dxil.inlayHints.operands": false });
    await vanishes(code.left.line("elementOffset: i32 12"));
    await appears(code.left.line("%14 Lights t0"));
    server.configure({});
    await appears(code.left.line("elementOffset: i32 12"));
  });

  it("lists a resource's accesses from its code lens", async () => {
    await open("blur.ll");
    await moveTo("%source = ");
    await code.left.find(".codelens-decoration a", "Source: 2 reads").click();
    const peek = code.page.locator(".peekview-widget");
    await appears(peek.locator(".referenceMatch").nth(1));
    assert.equal(await peek.locator(".referenceMatch").count(), 2);
    await picture(code.page, "code-lens", { around: [code.left.find(".codelens-decoration", "Params"), peek] });
  });

  it("opens a read-only preview beside the source from the code action", async () => {
    await open("blur.ll");
    await moveTo("%row = ");
    await code.page.keyboard.press("Control+.");
    await appears(code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "Lower to DXIL" }));
    await code.page.keyboard.press("Enter");
    await code.right.linksTo("@dx.op.createHandleFromBinding");
    await appears(code.left.find(".tab.active", "blur.ll"));
    await moveTo("%color = ");
    await code.right.linksTo("= fmul");
    await moveTo("%row = ");
    await code.right.linksTo("@dx.op.createHandleFromBinding");
    await code.showHover("element 2: u3, space2");
    await picture(code.page, "overview", { around: [code.page.locator(".part.editor"), code.page.locator(".part.statusbar")] });

    await code.page.keyboard.press("Escape");
    await code.right.line("@dx.op.threadId").click({ position: { x: 20, y: 5 } });
    await code.page.keyboard.type("x");
    await appears(code.page.locator(".monaco-editor-overlaymessage", { hasText: "read-only" }));
  });

  it("links the lines of the preview and its source, both ways", async () => {
    await open("blur.ll");
    await openPreview();
    await moveTo("call void @llvm.dx.resource.store");
    await code.right.linksTo("@dx.op.bufferStore");
    await moveTo("%far = ");
    await code.right.linksTo("@dx.op.sampleLevel");
    await picture(code.page, "linked-lines", { around: [code.page.locator(".part.editor")], maxHeight: 520 });

    await code.right.line("= fadd").last().click({ position: { x: 20, y: 5 } });
    await code.left.linksTo("%sum = fadd");
  });

  it("updates the preview on typing, also after a restart", async () => {
    await open("blur.ll");
    await openPreview();
    await appears(code.right.line("i32 1, i32 4, i32 2, i8 1"));
    await overtype("2, i32 1, i32 4, i32 2, ptr @Rows", "5");
    await appears(code.right.line("i32 1, i32 4, i32 5, i8 1"));

    await code.run("DXIL: Restart Server");
    await code.run("DXIL: Show Server Output");
    await appears(code.page.locator(".part.panel .view-line", { hasText: "Starting" }).nth(1));
    await code.run("View: Toggle Panel Visibility");
    await code.run("View: Focus First Editor Group");
    await overtype("2, i32 1, i32 4, i32 2, ptr @Rows", "7");
    await appears(code.right.line("i32 1, i32 4, i32 7, i8 1"));
  });

  it("lowers only resource operations in the light preview", async () => {
    await open("blur.ll");
    await openPreview();
    await moveTo("%sum = ");
    await code.right.linksTo("= fadd float");
    server.configure({ "dxil.preview.stage": "resources" });
    await code.right.linksTo("= fadd <4 x float>");
    server.configure({});
    await code.right.linksTo("= fadd float");
  });

  it("lowers a selection", async () => {
    await open("blur.ll");
    await moveTo("%near = ");
    await code.page.keyboard.press("Shift+End");
    await code.run("DXIL: Lower Selection to DXIL");
    await appears(code.right.line("@dx.op.sampleLevel"));
    assert.equal(await code.right.line("@dx.op.sampleLevel").count(), 1);
    assert.equal(await code.right.line("@dx.op.bufferStore").count(), 0);
  });

  it("switches the shader model from the status bar", async () => {
    await open("blur.ll");
    await openPreview();
    await code.right.linksTo("@dx.op.createHandleFromBinding");
    await code.status("SM 6.6 (auto)").click();
    await code.pick("6.0");
    await code.right.linksTo("@dx.op.createHandle(");
    await code.status("SM 6.0").click();
    await appears(code.page.locator(".quick-input-list .monaco-list-row", { hasText: "current" }));
    await picture(code.page, "shader-model", { around: [code.page.locator(".quick-input-widget"), code.status("SM 6.0"), code.right.root] });
    await code.pick("auto");
    await code.right.linksTo("@dx.op.createHandleFromBinding");
  });

  it("draws the registers of the active file, and follows clicks and edits", async () => {
    await open("faults.ll");
    await showResources();
    const rows = await code.resources.locator(".row").allInnerTexts();
    assert.deepEqual(
      rows.map((row) => row.replace(/\s+/g, " ")),
      ["u0–u3 Tiles RWBuffer<float> overlaps", "u2 Totals RWBuffer<float> overlaps", "u4–u5 free", "u6 Even RWBuffer<float>", "u7 Odd RWBuffer<float>"],
    );
    await picture(code.page, "resources-overlap", { around: [code.page.locator(".part.sidebar")], maxHeight: 240 });

    await code.resources.getByRole("button", { name: "Odd" }).click();
    await cursorReaches("%odd = ");
    await overtype("2, i32 1, i32 0, ptr @Totals", "4");
    await vanishes(code.resources.locator(".overlaps"));

    await open("blur.ll");
    await appears(code.resources.getByRole("heading", { name: "UAV space2" }));
    server.configure({ "workbench.colorTheme": "Light Modern" });
    await appears(code.resources.locator("body.vscode-light"));
    await picture(code.page, "resources", { around: [code.page.locator(".part.sidebar")], maxHeight: 400 });
    server.configure({});
    await appears(code.resources.locator("body.vscode-dark"));
  });

  it("shows a hostile resource name as text", async () => {
    await open("hostile.ll");
    await showResources();
    assert.equal(await code.resources.locator(".name").first().textContent(), hostileName);
    assert.equal(await code.resources.locator("img, a").count(), 0);

    await code.resources.locator(".name").first().click();
    await cursorReaches("%tile = ");
    await code.showHover("register(u0, space0)");
    assert.match(await code.hover.innerText(), drawn(hostileName));
    assert.equal(await code.hover.locator("img, .codicon-bug, a[data-href^='command:']").count(), 0);
    await appears(code.left.find(".codelens-decoration", "<img src=x"));
    assert.equal(await code.left.find(".codelens-decoration :is(img, .codicon-bug)").count(), 0);
  });

  it("serves a .ll file that another language has claimed", async () => {
    server.configure({ "files.associations": { "*.ll": "ini" } });
    await open("blur.ll");
    await appears(code.left.find("[data-mode-id=ini]"));
    await moveTo("%row = ");
    await code.showHover("element 2: u3, space2");
    server.configure({});
    await appears(code.left.find("[data-mode-id=dxil]"));
  });

  it("says so when the server is missing, and recovers", async () => {
    await open("blur.ll");
    server.configure({ "dxil.server.path": "./absent/dxil-lsp" });
    await appears(code.notification('dxil.server.path is "./absent/dxil-lsp", which is not a program'));
    await vanishes(code.status("SM 6."));
    server.configure({});
    await appears(code.status("SM 6.6"));
  });
});
