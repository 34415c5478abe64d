import assert from "node:assert/strict";
import { it } from "node:test";
import { picture } from "../pictures";
import type { Session } from "../session";
import { appears, drawn, vanishes } from "../workbench";

export function editing(session: Session): void {
  it("names the resource and register in a hover, whose links lead into the file", async () => {
    const { code } = session;
    await session.open("blur.ll");
    await session.moveTo("%row, i32 %id");
    const declaration = "RWBuffer<float4> Rows[4] : register(u1, space2)";
    assert.match(await code.showHover(declaration), /element 2: u3, space2/);
    await picture(code.page, "hover", { around: [code.hover, code.left.line("ret void")] });

    await code.followHoverLink(declaration, `line ${session.positionOf("%row = ")[0]}`);
    await session.cursorReaches("%row = ");
    assert.equal(await code.tabs.count(), 1);
  });

  it("marks an overlap as it is typed, and clears it", async () => {
    const { code } = session;
    await session.open("faults.ll");
    const errors = code.left.find(".squiggly-error");
    await appears(errors.nth(2));
    await session.moveTo("%totals = ");
    assert.match(await code.showHover("Quick Fix..."), drawn("Totals (u2, space0) overlaps Tiles (u0-u3, space0)"));
    await picture(code.page, "diagnostics", { around: [code.hover, code.left.line("ret void")], maxWidth: 1100 });
    await code.page.keyboard.press("Escape");

    await session.overtype("2, i32 1, i32 0, ptr @Totals", "4");
    await vanishes(errors.nth(1));
    await session.overtype("6, i32 1, i32 0, ptr @Even", "3");
    await appears(errors.nth(2));
  });

  it("mends an overlap with a quick fix", async () => {
    const { code } = session;
    await session.open("faults.ll");
    await appears(code.left.find(".squiggly-error").nth(2));
    await session.moveTo("%totals = ");
    await code.page.keyboard.press("Control+.");
    await appears(code.page.locator(".action-widget .monaco-list-row", { hasText: "Totals" }));
    await code.page.keyboard.press("Enter");
    await vanishes(code.left.find(".squiggly-error").nth(1));
  });

  it("takes a sigil and dots as part of a name", async () => {
    const { code } = session;
    await session.open("blur.ll");
    await code.left.line("@Rows.str = ").getByText("@Rows.str").dblclick();
    await appears(code.status(`(${"@Rows.str".length} selected)`));
  });

  it("hints at resources, operands, constants and members in a DXC listing", async () => {
    const { code } = session;
    await session.open("lighting.dxil.ll");
    await session.moveTo("%14 = ");
    await appears(code.left.line("%14 Lights t0"));
    await appears(code.left.line("elementOffset: i32 12"));
    await appears(code.left.line("%12 LightIndex"));
    await appears(code.left.line("%13 ").filter({ hasText: /i32\s16\s\}\s*StructuredBuffer/ }));
    await picture(code.page, "inlay-hints", { around: [code.left.line("%11 "), code.left.line("%25 ")] });

    session.configure({ "dxil.inlayHints.operands": false });
    await vanishes(code.left.line("elementOffset: i32 12"));
    await appears(code.left.line("%14 Lights t0"));
    session.configure({});
    await appears(code.left.line("elementOffset: i32 12"));
  });

  it("lists a resource's accesses from its code lens", async () => {
    const { code } = session;
    await session.open("blur.ll");
    await session.moveTo("%source = ");
    await code.left.find(".codelens-decoration a", "Source: 2 reads").click();
    const peek = code.page.locator(".peekview-widget");
    await appears(peek.locator(".referenceMatch").nth(1));
    assert.equal(await peek.locator(".referenceMatch").count(), 2);
    await picture(code.page, "code-lens", { around: [code.left.find(".codelens-decoration", "Params"), peek] });
  });

  it("serves a .ll file that another language has claimed", async () => {
    const { code } = session;
    session.configure({ "files.associations": { "*.ll": "ini" } });
    await session.open("blur.ll");
    await appears(code.left.find("[data-mode-id=ini]"));
    await session.moveTo("%row = ");
    await code.showHover("element 2: u3, space2");
    session.configure({});
    await appears(code.left.find("[data-mode-id=dxil]"));
  });

  it("completes the likeliest keyword, and a handle type within its string", async () => {
    const { code } = session;
    await session.open("blur.ll");
    await session.moveTo("ret void");
    const suggestion = (text: string) =>
      code.page.locator(".suggest-widget.visible .monaco-list-row", { hasText: text });
    await code.page.keyboard.press("Control+Shift+Enter");
    await code.page.keyboard.type("cal");
    await appears(suggestion("callbr"));
    await code.page.keyboard.press("Tab");
    await code.page.keyboard.type(' target("dx.Ty');
    await appears(code.left.find(".view-line").filter({ hasText: /^\s*call\starget\("dx\.Ty/ }));
    await appears(suggestion("dx.TypedBuffer"));
  });

  it("names the function in a listing's breadcrumb, and the members of a cbuffer row in a hover", async () => {
    const { code } = session;
    session.configure({ "breadcrumbs.enabled": true });
    await session.open("lighting.dxil.ll");
    await session.moveTo("@dx.op.cbufferLoadLegacy.i32");
    await appears(code.left.find(".monaco-breadcrumb-item", "main"));
    assert.equal(await code.left.find(".monaco-breadcrumb-item", "Resources").count(), 0);
    assert.match(await code.showHover("LightIndex"), /Ambient/);
  });
}
