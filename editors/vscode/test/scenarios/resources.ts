import assert from "node:assert/strict";
import { it } from "node:test";
import { picture } from "../pictures";
import type { Session } from "../session";
import { appears, drawn, vanishes } from "../workbench";

const hostileName = "<img src=x onerror=alert(1)> [go](command:workbench.action.quit) $(bug) **b**";

export function resources(session: Session): void {
  it("draws the registers of the active file, and follows clicks and edits", async () => {
    const { code } = session;
    await session.open("faults.ll");
    await code.showResources();
    const rows = await code.webview.locator(".row").allInnerTexts();
    assert.deepEqual(
      rows.map((row) => row.replace(/\s+/g, " ")),
      [
        "u0–u3 Tiles RWBuffer<float> overlaps",
        "u2 Totals RWBuffer<float> overlaps",
        "u4–u5 free",
        "u6 Even RWBuffer<float>",
        "u7 Odd RWBuffer<float>",
      ],
    );
    await picture(code.page, "resources-overlap", { around: [code.page.locator(".part.sidebar")], maxHeight: 240 });

    await code.webview.getByRole("button", { name: "Odd" }).click();
    await session.cursorReaches("%odd = ");
    await session.overtype("2, i32 1, i32 0, ptr @Totals", "4");
    await vanishes(code.webview.locator(".overlaps"));

    await session.open("blur.ll");
    await appears(code.webview.getByRole("heading", { name: "UAV space2" }));
    session.configure({ "workbench.colorTheme": "Light Modern" });
    await appears(code.webview.locator("body.vscode-light"));
    await picture(code.page, "resources", { around: [code.page.locator(".part.sidebar")], maxHeight: 400 });
    session.configure({});
    await appears(code.webview.locator("body.vscode-dark"));
  });

  it("shows a hostile resource name as text", async () => {
    const { code } = session;
    const named = `[${hostileName.length + 1} x i8] c"${hostileName}`;
    session.write("hostile.ll", session.read("faults.ll").replace('[6 x i8] c"Tiles', named));
    await session.open("hostile.ll");
    await code.showResources();
    assert.equal(await code.webview.locator(".name").first().textContent(), hostileName);
    assert.equal(await code.webview.locator("img, a").count(), 0);

    await code.webview.locator(".name").first().click();
    await session.cursorReaches("%tile = ");
    assert.match(await code.showHover("register(u0, space0)"), drawn(hostileName));
    assert.equal(await code.hover.locator("img, .codicon-bug, a[data-href^='command:']").count(), 0);
    await appears(code.left.find(".codelens-decoration", "<img src=x"));
    assert.equal(await code.left.find(".codelens-decoration :is(img, .codicon-bug)").count(), 0);
  });

  it("shows a register's label whole or not at all", async () => {
    const { code } = session;
    session.write("far.ll", session.read("faults.ll").replace("(i32 0, i32 7,", "(i32 0, i32 1000000,"));
    await session.open("far.ll");
    await code.showResources();
    const labels = await code.webview.locator(".block").evaluateAll((blocks) =>
      blocks.map((block) => {
        const [outer, inner] = [block, block.firstElementChild ?? block].map((node) => node.getBoundingClientRect());
        return (
          outer && inner && (inner.top >= outer.bottom - 1 ? "hidden" : inner.width <= outer.width ? "whole" : "cut")
        );
      }),
    );
    assert.deepEqual(new Set(labels), new Set(["whole", "hidden"]));
  });

  it("stays while the output has the focus, and goes to a source whose tab is hidden", async () => {
    const { code } = session;
    await session.openWithPreview();
    await code.showResources();
    await code.run("DXIL: Show Server Output");
    await code.page.locator(".part.panel .monaco-editor").filter({ visible: true }).click();
    await appears(code.page.locator(".part.panel .monaco-editor.focused"));
    await code.webview.getByRole("button", { name: "Linear" }).click();
    await session.cursorReaches("%linear = ");
    await code.run("View: Toggle Panel Visibility");

    await code.focusGroup(1, "blur.ll");
    await code.open("root.hlsl");
    await code.focusGroup(2, "blur.dxil.ll");
    await code.webview.getByRole("button", { name: "Source" }).click();
    await session.cursorReaches("%source = ");
    await code.tabsBecome("blur.ll", "root.hlsl", "blur.dxil.ll");
  });
}
