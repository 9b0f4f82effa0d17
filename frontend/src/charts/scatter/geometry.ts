/** Where a scatter plot's points and labels go. */

export interface Point {
  name: string;
  x: number;
  y: number;
}

/** A rectangle, with each pair in rising order. */
export type Box = [left: number, right: number, low: number, high: number];

export const boxBetween = (a: Omit<Point, "name">, b: Omit<Point, "name">): Box => [
  Math.min(a.x, b.x),
  Math.max(a.x, b.x),
  Math.min(a.y, b.y),
  Math.max(a.y, b.y),
];

export const isInside = (x: number, y: number, [left, right, low, high]: Box) =>
  x >= left && x <= right && y >= low && y <= high;

const overlap = (a: Box, b: Box) => a[0] < b[1] && b[0] < a[1] && a[2] < b[3] && b[2] < a[3];

/** The closest point within `reach`, and the last drawn of those that are equally close. */
export function nearest(points: Point[], x: number, y: number, reach: number) {
  let found: Point | undefined;
  let least = reach ** 2;
  for (const point of points) {
    const distance = (point.x - x) ** 2 + (point.y - y) ** 2;
    if (distance <= least) [found, least] = [point, distance];
  }
  return found;
}

/** One point for each half pixel. The others would be hidden, and only cost time and file size. */
export function distinct(points: Point[]) {
  const taken = new Set<number>();
  return points.filter(({ x, y }) => {
    const size = taken.size;
    return taken.add(Math.round(2 * x) * 10_000 + Math.round(2 * y)).size > size;
  });
}

const LETTER_WIDTH = 7.2;
const LINE_HEIGHT = 12;
const GAP = 6;

/** Each label's centre beside its point. One with no free place inside `frame` is left out. */
export function placeLabels(points: Point[], frame: Box) {
  const taken = points.map(({ x, y }): Box => [x - 2, x + 2, y - 2, y + 2]);
  return points.flatMap((point) => {
    const { name, x, y } = point;
    const [across, down] = [(LETTER_WIDTH * name.length) / 2, LINE_HEIGHT / 2];
    const places = [
      { x: x + across + GAP, y },
      { x: x - across - GAP, y },
      { x, y: y - down - GAP },
      { x, y: y + down + GAP },
    ];
    for (const place of places) {
      const box: Box = [place.x - across, place.x + across, place.y - down, place.y + down];
      const fits = isInside(box[0], box[2], frame) && isInside(box[1], box[3], frame);
      if (!fits || taken.some((other) => overlap(box, other))) continue;
      taken.push(box);
      return [{ name, ...place, point }];
    }
    return [];
  });
}
