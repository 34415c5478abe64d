import assert from "node:assert/strict";
import path from "node:path";
import type { Locator, Page } from "playwright-core";

export interface Crop {
  /** The picture is the smallest rectangle that holds these. */
  around: Locator[];
  maxWidth?: number;
  maxHeight?: number;
}

/** Writes a picture for the manual if DXIL_PICTURES is set. */
export async function picture(
  page: Page,
  name: string,
  { around, maxWidth = Infinity, maxHeight = Infinity }: Crop,
): Promise<void> {
  if (!process.env.DXIL_PICTURES) {
    return;
  }
  const boxes = [];
  for (const locator of around) {
    const box = await locator.first().boundingBox();
    assert.ok(box, `part of the picture ${name} is not in view`);
    boxes.push(box);
  }
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const width = Math.min(Math.max(...boxes.map((box) => box.x + box.width)) - x, maxWidth);
  const height = Math.min(Math.max(...boxes.map((box) => box.y + box.height)) - y, maxHeight);
  await page.screenshot({
    path: path.join("../../docs/images", `${name}.png`),
    clip: { x, y, width, height },
    animations: "disabled",
    style: ".peekview-title .dirname { display: none }", // a temporary folder
  });
}
