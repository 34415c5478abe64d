import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { targetOf, withCommandLinks } from "../src/hoverLinks";

describe("the links of a hover", () => {
  it("keep the URIs of Windows and macOS through VS Code's unescaping", () => {
    for (const uri of [
      "dxil-listing:/c%3A/My%20Game%20%28x86%29/a.cso.ll?eyJL-_",
      "dxil-source:/c:/build/100%25/a.cso/a.hlsl?eyJL",
      "dxil-preview:/Users/zoe%CC%88/C%23Lib/a.dxil.ll?eyJL",
    ]) {
      const query = /^\[line 20\]\(command:dxil\.followLink\?([^()]*)\)$/.exec(
        withCommandLinks(`[line 20](${uri}#L20,3)`),
      );
      const [argument] = JSON.parse(decodeURIComponent(decodeURIComponent(query?.[1] ?? ""))) as [string];
      assert.deepEqual(targetOf(argument), { uri, line: 19, character: 2 });
    }
  });

  it("stay as they are if they lead to a file", () => {
    const markdown = "[line 20](file:///c%3A/dxil-source:/a.hlsl#L20,3)";
    assert.equal(withCommandLinks(markdown), markdown);
  });
});
