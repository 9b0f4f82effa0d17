/** Dots are painted on a canvas, which stays quick, and become vectors in a saved figure. */

import type { Point } from "./geometry";

export interface Layer {
  points: Point[];
  colour: string;
  radius: number;
  opacity: number;
}

export function paintDots(canvas: HTMLCanvasElement, layers: Layer[]) {
  const density = window.devicePixelRatio;
  canvas.width = canvas.clientWidth * density;
  canvas.height = canvas.clientHeight * density;
  const context = canvas.getContext("2d");
  if (!context) return;
  context.scale(density, density);
  for (const { points, colour, radius, opacity } of layers) {
    context.fillStyle = colour;
    context.globalAlpha = opacity;
    for (const { x, y } of points) {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  }
}

export function prependDots(drawing: SVGSVGElement, layers: Layer[]) {
  const element = (tag: string, attributes: Record<string, string | number>) => {
    const made = document.createElementNS(drawing.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    return made;
  };
  const groups = layers.map(({ points, colour, radius, opacity }) => {
    const group = element("g", { fill: colour, "fill-opacity": opacity });
    for (const { x, y } of points) {
      group.append(element("circle", { cx: x.toFixed(1), cy: y.toFixed(1), r: radius }));
    }
    return group;
  });
  drawing.prepend(...groups);
}
