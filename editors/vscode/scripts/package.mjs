// Makes dxil-lsp-TARGET.vsix, which holds the server for that platform.
// Usage: package.mjs [TARGET... | --all]. The default is this machine's target.

import { execFileSync } from "node:child_process";
import console from "node:console";
import { mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const goSystems = { linux: "linux", darwin: "darwin", win32: "windows" };
const goArchitectures = { x64: "amd64", arm64: "arm64" };
const allTargets = Object.keys(goSystems).flatMap((system) =>
  Object.keys(goArchitectures).map((cpu) => `${system}-${cpu}`),
);

function chooseTargets(args) {
  if (args.includes("--all")) {
    return allTargets;
  }
  const targets = args.length > 0 ? args : [`${process.platform}-${process.arch}`];
  const unknown = targets.find((target) => !allTargets.includes(target));
  if (unknown) {
    console.error(`Unknown target ${unknown}. Give --all, or any of: ${allTargets.join(" ")}`);
    process.exit(2);
  }
  return targets;
}

async function bundle() {
  const common = { absWorkingDir: process.cwd(), bundle: true, minify: true, outdir: "dist" };
  rmSync("dist", { recursive: true, force: true });
  await build({
    ...common,
    entryPoints: ["src/extension.ts"],
    platform: "node",
    target: "node20",
    external: ["vscode"],
  });
  await build({ ...common, entryPoints: ["webview/resources.ts", "webview/resources.css"], target: "chrome122" });
}

function buildServer(target) {
  const [system, cpu] = target.split("-");
  rmSync("bin", { recursive: true, force: true });
  mkdirSync("bin");
  execFileSync("go", ["build", "-trimpath", "-ldflags=-s -w", "-o", path.resolve("bin"), "./cmd/dxil-lsp"], {
    cwd: "../..",
    env: { ...process.env, CGO_ENABLED: "0", GOOS: goSystems[system], GOARCH: goArchitectures[cpu] },
    stdio: "inherit",
  });
}

const targets = chooseTargets(process.argv.slice(2));
process.chdir(path.join(import.meta.dirname, ".."));
await bundle();
for (const target of targets) {
  buildServer(target);
  const packagePath = `dxil-lsp-${target}.vsix`;
  await createVSIX({ target, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
}
