import { Paper } from "@mantine/core";
import { useElementSize } from "@mantine/hooks";
import { scaleLinear } from "d3-scale";
import { type PointerEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";

import { Figure } from "../Figure";
import { usePalette } from "../palette";
import { Axes, type Axis } from "./Axes";
import { type Layer, paintDots, prependDots } from "./dots";
import { type Box, boxBetween, distinct, nearest, placeLabels, type Point } from "./geometry";

const MARGIN = { top: 22, right: 10, bottom: 42, left: 48 };
const CLICK_REACH = 10;
const SHORTEST_DRAG = 5;

interface Props {
  description: string;
  filename: string;
  height: number;
  /** Memoise the axes and the layers: new ones paint every dot afresh. */
  x: Axis;
  y: Axis;
  layers: Layer[];
  /** Words for the low and the high end of what was compared, above the plot. */
  legend: [low: string, high: string];
  /** The most wanted first. */
  labelled: Point[];
  picked?: Point;
  box?: Box;
  tooltip: (name: string) => ReactNode;
  onPick: (name: string) => void;
  /** Called with nothing on a click beside every point. */
  onBox: (box?: Box) => void;
  saveNumbers: () => void;
}

type Place = Omit<Point, "name">;

/** Tens of thousands of named points, which can be clicked or dragged around. */
export function Scatter({ x, y, height, picked, box, ...props }: Props) {
  const palette = usePalette();
  const { ref, width } = useElementSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hovered, setHovered] = useState<Point>();
  const [drag, setDrag] = useState<{ from: Place; to: Place }>();

  const { toX, toY, place, layers, points } = useMemo(() => {
    const toX = scaleLinear(x.domain, [MARGIN.left, width - MARGIN.right]).clamp(true);
    const toY = scaleLinear(y.domain, [height - MARGIN.bottom, MARGIN.top]).clamp(true);
    const place = ({ name, x, y }: Point) => ({ name, x: toX(x), y: toY(y) });
    const layers = props.layers.map((layer) => ({
      ...layer,
      points: width ? distinct(layer.points.map(place)) : [],
    }));
    return { toX, toY, place, layers, points: layers.flatMap((layer) => layer.points) };
  }, [x, y, width, height, props.layers]);
  useEffect(() => {
    if (canvas.current) paintDots(canvas.current, layers);
  }, [layers]);

  const others = props.labelled.filter(({ name }) => name !== picked?.name);
  const frame: Box = [MARGIN.left, width, MARGIN.top - 6, height - MARGIN.bottom];
  const labels = placeLabels([...(picked ? [picked] : []), ...others].map(place), frame);
  const isDragging =
    drag && Math.hypot(drag.to.x - drag.from.x, drag.to.y - drag.from.y) >= SHORTEST_DRAG;
  const outline = isDragging
    ? boxBetween(drag.from, drag.to)
    : box && boxBetween({ x: toX(box[0]), y: toY(box[2]) }, { x: toX(box[1]), y: toY(box[3]) });

  function pointer(event: PointerEvent): Place {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }
  function move(event: PointerEvent) {
    const to = pointer(event);
    if (drag) setDrag({ ...drag, to });
    setHovered(drag ? undefined : nearest(points, to.x, to.y, CLICK_REACH));
  }
  function release() {
    if (!drag) return;
    setDrag(undefined);
    const value = (at: Place) => ({ x: toX.invert(at.x), y: toY.invert(at.y) });
    if (isDragging) return props.onBox(boxBetween(value(drag.from), value(drag.to)));
    const point = nearest(points, drag.to.x, drag.to.y, CLICK_REACH);
    if (point) props.onPick(point.name);
    else props.onBox();
  }
  const ring = ({ x, y }: Point, r: number, strokeWidth: number) => (
    <circle
      key={`${x} ${y}`}
      cx={x}
      cy={y}
      fill="none"
      stroke={palette.text}
      {...{ r, strokeWidth }}
    />
  );

  return (
    <Figure
      filename={props.filename}
      saveNumbers={props.saveNumbers}
      complete={(copy) => prependDots(copy, layers)}
    >
      <div ref={ref} style={{ position: "relative", height }}>
        <canvas ref={canvas} style={{ position: "absolute", width: "100%", height }} />
        {width > 0 && (
          <svg
            role="img"
            aria-label={props.description}
            width={width}
            height={height}
            style={{
              position: "absolute",
              maxWidth: "100%",
              cursor: hovered ? "pointer" : "crosshair",
              touchAction: "pan-y",
              userSelect: "none",
            }}
            onPointerDown={(event) => {
              if (event.button) return;
              event.currentTarget.setPointerCapture(event.pointerId);
              setDrag({ from: pointer(event), to: pointer(event) });
            }}
            onPointerMove={move}
            onPointerUp={release}
            onPointerCancel={() => setDrag(undefined)}
            onPointerLeave={() => setHovered(undefined)}
          >
            <Axes {...{ x, y, toX, toY }} />
            <g fontSize={11} fontWeight={550}>
              <text x={MARGIN.left} y={11} fill={palette.down}>
                {props.legend[0]}
              </text>
              <text x={width - MARGIN.right} y={11} fill={palette.up} textAnchor="end">
                {props.legend[1]}
              </text>
            </g>
            {outline && (
              <path
                d={`M${outline[0]},${outline[2]}H${outline[1]}V${outline[3]}H${outline[0]}Z`}
                fill={palette.accent}
                fillOpacity={0.08}
                stroke={palette.accent}
              />
            )}
            {labels.map(({ point }) => ring(point, 2.6, 0.8))}
            <g>{picked && ring(place(picked), 5, 2)}</g>
            <g>{hovered && ring(hovered, 5, 1)}</g>
            <g
              fontSize={11}
              fontStyle="italic"
              textAnchor="middle"
              fill={palette.text}
              stroke={palette.background}
              strokeWidth={2.5}
              strokeLinejoin="round"
              paintOrder="stroke"
            >
              {labels.map(({ name, x, y }, at) => (
                <text key={at} x={x} y={y + 4} fontWeight={name === picked?.name ? 700 : 400}>
                  {name}
                </text>
              ))}
            </g>
          </svg>
        )}
        {hovered && (
          <Paper
            role="tooltip"
            shadow="sm"
            px="xs"
            py={4}
            fz="xs"
            pos="absolute"
            top={hovered.y + 12}
            {...(hovered.x > width / 2 ? { right: width - hovered.x } : { left: hovered.x })}
            style={{ pointerEvents: "none", zIndex: 1 }}
          >
            {props.tooltip(hovered.name)}
          </Paper>
        )}
      </div>
    </Figure>
  );
}
