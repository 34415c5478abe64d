import type { Interval, Resource, Space } from "../src/registerMap";

/** A resource's registers, or a free gap. */
export interface Stretch extends Interval {
  resource?: Resource;
}

/** A stretch on the strip of its space. As in CSS grids, counts start at 1 and `toColumn` is not included. */
export interface Block extends Stretch {
  fromColumn: number;
  toColumn: number;
  lane: number;
}

export interface Strip {
  /** Relative widths. */
  columns: number[];
  lanes: number;
  /** In register order. */
  blocks: Block[];
}

const widestColumn = 3;

/** Cuts a space into columns wherever a stretch starts or ends, and stacks those that share a column. */
export function layOut(space: Space, resources: Resource[]): Strip {
  const stretches: Stretch[] = [...space.gaps];
  for (const resource of resources) {
    if (
      resource.class === space.class &&
      resource.space === space.space &&
      resource.lower !== null &&
      resource.upper !== null
    ) {
      stretches.push({ lower: resource.lower, upper: resource.upper, resource });
    }
  }
  stretches.sort((a, b) => a.lower - b.lower || b.upper - a.upper);

  const cuts = [...new Set(stretches.flatMap(({ lower, upper }) => [lower, upper + 1]))].sort((a, b) => a - b);
  const columnAt = new Map(cuts.map((cut, i) => [cut, i + 1]));
  const laneEnds: number[] = [];
  const blocks = stretches.map((stretch) => {
    const free = laneEnds.findIndex((end) => end < stretch.lower);
    const lane = free < 0 ? laneEnds.length : free;
    laneEnds[lane] = stretch.upper;
    return {
      ...stretch,
      fromColumn: columnAt.get(stretch.lower) ?? 1,
      toColumn: columnAt.get(stretch.upper + 1) ?? 1,
      lane: lane + 1,
    };
  });
  // Not to scale, since one register must stay visible beside four billion.
  const columns = cuts.slice(1).map((cut, i) => Math.min(1 + Math.log2(cut - (cuts[i] ?? 0)) / 2, widestColumn));
  return { columns, lanes: laneEnds.length, blocks };
}

const lastRegister = 0xffffffff;

/** A resource that happens to end at the last register still has a size. */
export function isOpenEnded({ upper, resource }: Stretch): boolean {
  return resource ? resource.unbounded : upper >= lastRegister;
}

/** Spells `u3`, `u3–u6` or `u3…`. */
export function spell(letter: string, stretch: Stretch): string {
  const first = `${letter}${stretch.lower}`;
  if (stretch.lower === stretch.upper) {
    return first;
  }
  return isOpenEnded(stretch) ? `${first}…` : `${first}–${letter}${stretch.upper}`;
}
