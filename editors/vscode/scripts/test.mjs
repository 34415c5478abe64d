// Compiles the tests, since Node 20 does not run TypeScript, and runs them. Arguments go to Node's test runner.

import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { build } from "esbuild";

process.chdir(path.join(import.meta.dirname, ".."));
rmSync("out", { recursive: true, force: true });
await build({
  absWorkingDir: process.cwd(),
  entryPoints: ["test/*.test.ts"],
  outdir: "out",
  bundle: true,
  packages: "external",
  platform: "node",
  sourcemap: "inline",
});

const files = readdirSync("out").map((name) => path.join("out", name));
const args = ["--enable-source-maps", "--test", "--test-reporter=spec", ...process.argv.slice(2), ...files];
process.exit(spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1);
