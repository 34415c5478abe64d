import assert from "node:assert/strict";
import { it } from "node:test";
import { picture } from "../pictures";
import type { Session } from "../session";
import { appears, vanishes } from "../workbench";

export function previews(session: Session): void {
  it("opens a read-only preview beside the source from the code action", async () => {
    const { code } = session;
    await session.open("blur.ll");
    await session.moveTo("%row = ");
    await code.page.keyboard.press("Control+.");
    await appears(code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "Lower to DXIL" }));
    await code.page.keyboard.press("Enter");
    await code.right.linksTo("@dx.op.createHandleFromBinding");
    await appears(code.left.find(".tab.active", "blur.ll"));
    await session.moveTo("%color = ");
    await code.right.linksTo("= fmul");
    await session.moveTo("%row = ");
    await code.right.linksTo("@dx.op.createHandleFromBinding");
    await code.showHover("element 2: u3, space2");
    await picture(code.page, "overview", {
      around: [code.page.locator(".part.editor"), code.page.locator(".part.statusbar")],
    });

    await code.page.keyboard.press("Escape");
    await code.right.line("@dx.op.threadId").click({ position: { x: 20, y: 5 } });
    await code.page.keyboard.type("x");
    await appears(code.page.locator(".monaco-editor-overlaymessage", { hasText: "read-only" }));
  });

  it("links the lines of the preview and its source, both ways", async () => {
    const { code } = session;
    await session.openWithPreview();
    await session.moveTo("call void @llvm.dx.resource.store");
    await code.right.linksTo("@dx.op.bufferStore");
    await session.moveTo("%far = ");
    await code.right.linksTo("@dx.op.sampleLevel");
    await picture(code.page, "linked-lines", { around: [code.page.locator(".part.editor")], maxHeight: 520 });

    await code.right
      .line("= fadd")
      .last()
      .click({ position: { x: 20, y: 5 } });
    await code.left.linksTo("%sum = fadd");
  });

  it("lowers only resource operations in the light preview", async () => {
    const { code } = session;
    await session.openWithPreview();
    await session.moveTo("%sum = ");
    await code.right.linksTo("= fadd float");
    session.configure({ "dxil.preview.stage": "resources" });
    await code.right.linksTo("= fadd <4 x float>");
    session.configure({});
    await code.right.linksTo("= fadd float");
  });

  it("switches the shader model from the status bar", async () => {
    const { code } = session;
    await session.openWithPreview();
    await code.right.linksTo("@dx.op.createHandleFromBinding");
    await code.status("SM 6.6 (auto)").click();
    await code.pick("6.0");
    await code.right.linksTo("@dx.op.createHandle(");
    await code.status("SM 6.0").click();
    await appears(code.page.locator(".quick-input-list .monaco-list-row", { hasText: "current" }));
    await picture(code.page, "shader-model", {
      around: [code.page.locator(".quick-input-widget"), code.status("SM 6.0"), code.right.root],
    });
    await code.pick("auto");
    await code.right.linksTo("@dx.op.createHandleFromBinding");
  });

  it("keeps one tab for a selection of several ranges, which follows its lines", async () => {
    const { code } = session;
    await session.open("blur.ll");
    await session.moveTo("%near = ");
    await code.page.keyboard.press("Shift+End");
    await code.run("DXIL: Lower Selection to DXIL");
    await appears(code.right.line("@dx.op.sampleLevel"));
    assert.equal(await code.right.line("@dx.op.sampleLevel").count(), 1);
    assert.equal(await code.right.line("@dx.op.bufferStore").count(), 0);

    await session.moveTo("fmul <2 x float>");
    await code.run("Select All Occurrences of Find Match");
    await appears(code.status("2 selections"));
    await code.run("DXIL: Lower Selection to DXIL");
    const heading = (shift: number) => {
      const lines = ["%here = ", "%color = "].map((text) => session.positionOf(text)[0] + shift);
      return code.right.line(`Lines ${lines.map((line) => `${line}-${line}`).join(", ")}`);
    };
    await appears(heading(0));
    await code.goTo(1, 1);
    await code.page.keyboard.press("Enter");
    await appears(heading(1));
    assert.equal(await code.right.line("= fmul").count(), 6);
    await code.tabsBecome("blur.ll", "blur.selection.dxil.ll");
  });

  it("keeps to the part under the cursor, says that its triple is assumed, and links a wrapped call", async () => {
    const { code } = session;
    await session.open("parts.ll");
    await appears(code.status("SM 6.3 (auto) · triple from RUN line"));
    await code.showResources();
    await appears(code.webview.getByText("Part: read.ll"));
    await code.focusGroup(1, "parts.ll");
    await code.run("DXIL: Lower to DXIL");
    await appears(code.right.line("from its RUN line"));
    await session.moveTo("%in, i32 %i");
    await code.right.linksTo("@dx.op.bufferLoad");

    await session.moveTo("%out = ");
    await appears(code.webview.getByRole("button", { name: "u4294967290–u4294967295 Out" }));
    await vanishes(code.status("triple"));
    await code.run("DXIL: Lower to DXIL");
    await code.right.linksTo("@dx.op.createHandleFromBinding");
    await code.tabsBecome("parts.ll", "parts.read.dxil.ll", "parts.write.dxil.ll");
  });

  it("writes the CHECK lines of a function", async () => {
    const { code } = session;
    await session.open("parts.ll");
    await code.page.keyboard.press("Control+.");
    await appears(code.page.locator(".action-widget .monaco-list-row.focused", { hasText: "CHECK" }));
    await code.page.keyboard.press("Enter");
    await appears(code.left.line("; CHECK").filter({ hasText: "@dx.op.bufferLoad" }));
  });
}
