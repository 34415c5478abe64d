import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, describe, it } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry, type IGrammar } from "vscode-textmate";

const cases: [line: string, token: string, scope: string][] = [
  ["%add.i = add nuw i32 %x, -1 ; sum", "%add.i", "variable.other.local"],
  ["%add.i = add nuw i32 %x, -1 ; sum", "add", "keyword.other.instruction"],
  ["%add.i = add nuw i32 %x, -1 ; sum", "nuw", "storage.modifier"],
  ["%add.i = add nuw i32 %x, -1 ; sum", "-1", "constant.numeric"],
  ["%add.i = add nuw i32 %x, -1 ; sum", "; sum", "comment.line"],
  ['call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding()', "target", "support.type"],
  [
    'call target("dx.Sampler", 0) @llvm.dx.resource.handlefrombinding()',
    "@llvm.dx.resource.handlefrombinding",
    "support.function",
  ],
  ['target triple = "dxil-ms-dx"', "target", "storage.type"],
  ["extractvalue %dx.types.ResRet.f32 %5, 0", "%dx.types.ResRet.f32", "entity.name.type"],
  ['!{%"class.Texture2D<float>"* undef}', '%"class.Texture2D<float>"', "entity.name.type"],
  ["%Params = type <{ float }>", "%Params", "entity.name.type"],
  ['@s = constant [3 x i8] c"a;\\00"', "a;", "string.quoted"],
  ['@s = constant [3 x i8] c"a;\\00"', "\\00", "constant.character.escape"],
  ["for.body:  ; preds = %0", "for.body", "entity.name.label"],
  ["br label %for.body, !llvm.loop !4", "%for.body", "entity.name.label"],
  ["br label %for.body, !llvm.loop !4", "!llvm.loop", "entity.name.tag"],
  ['define void @"\\01?main@@YAXXZ"() #0 {', '@"\\01?main@@YAXXZ"', "entity.name.function"],
  ["fmul float %x, 0x3FB99999A0000000", "0x3FB99999A0000000", "constant.numeric"],
];

describe("the grammar", () => {
  let grammar: IGrammar | null;

  before(async () => {
    await loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
    const file = "syntaxes/dxil.tmLanguage.json";
    const registry = new Registry({
      onigLib: Promise.resolve({
        createOnigScanner: (patterns) => new OnigScanner(patterns),
        createOnigString: (text) => new OnigString(text),
      }),
      loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(file, "utf8"), file)),
    });
    grammar = await registry.loadGrammar("source.dxil");
  });

  it("gives each kind of token its scope", () => {
    for (const [line, text, scope] of cases) {
      const token = grammar
        ?.tokenizeLine(line, INITIAL)
        .tokens.find(({ startIndex, endIndex }) => line.slice(startIndex, endIndex) === text);
      assert.equal(token?.scopes.at(-1)?.slice(0, scope.length), scope, `${text} in ${line}`);
    }
  });

  it("ends a half-typed string with its line", () => {
    assert.equal(grammar?.tokenizeLine('%h = call target("dx.', INITIAL).ruleStack.depth, 1);
  });
});
