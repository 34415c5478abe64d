import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { Resource, Space } from "../src/registerMap";
import { layOut, spell } from "../webview/layout";

const lastRegister = 0xffffffff;
const space: Space = { class: "UAV", letter: "u", space: 0, gaps: [] };

function resource(lower: number | null, upper: number | null, rest: Partial<Resource> = {}): Resource {
  const start = { line: 0, character: 0 };
  const texts = { name: "", type: "", declaration: "", registers: "" };
  return {
    ...texts,
    class: "UAV",
    space: 0,
    lower,
    upper,
    unbounded: false,
    implicit: false,
    overlaps: false,
    range: { start, end: start },
    ...rest,
  };
}

describe("the register map", () => {
  it("stacks only what overlaps", () => {
    const { blocks } = layOut({ ...space, gaps: [{ lower: 4, upper: 5 }] }, [
      resource(6, 6),
      resource(2, 2),
      resource(0, 3),
    ]);
    assert.deepEqual(
      blocks.map(
        (block) => `${spell("u", block)} in lane ${block.lane}, columns ${block.fromColumn}/${block.toColumn}`,
      ),
      [
        "u0–u3 in lane 1, columns 1/4",
        "u2 in lane 2, columns 2/3",
        "u4–u5 in lane 1, columns 4/5",
        "u6 in lane 1, columns 5/6",
      ],
    );
  });

  it("keeps one register visible beside an unbounded range", () => {
    const { columns, blocks } = layOut(space, [resource(0, 0), resource(1, lastRegister, { unbounded: true })]);
    assert.deepEqual(columns, [1, 3]);
    assert.deepEqual(
      blocks.map((block) => spell("u", block)),
      ["u0", "u1…"],
    );
  });

  it("gives the end of a range that merely reaches the last register", () => {
    const { blocks } = layOut(space, [resource(lastRegister - 1, lastRegister)]);
    assert.deepEqual(
      blocks.map((block) => spell("u", block)),
      ["u4294967294–u4294967295"],
    );
  });

  it("leaves out other classes, other spaces and resources without a register", () => {
    assert.deepEqual(
      layOut(space, [resource(0, 0, { class: "SRV" }), resource(0, 0, { space: 1 }), resource(null, null)]).blocks,
      [],
    );
  });
});
