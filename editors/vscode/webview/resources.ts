import type { ViewMessage, ViewState } from "../src/registerMap";
import { render } from "./render";

declare function acquireVsCodeApi(): { postMessage(message: ViewMessage): void };

const host = acquireVsCodeApi();
let drawn: string | undefined;

window.addEventListener("message", ({ data: { map } }: MessageEvent<ViewState>) => {
  // Most edits only move lines. Drawing again would drop the focus, and a click that has begun.
  const picture = JSON.stringify(map ?? null, (key, value: unknown) => (key === "range" ? undefined : value));
  if (picture !== drawn) {
    drawn = picture;
    const sections = render(map, (resource) => host.postMessage({ kind: "reveal", index: map?.resources.indexOf(resource) ?? -1 }));
    document.body.replaceChildren(...sections);
  }
});
host.postMessage({ kind: "ready" });
