import { Group, Stack } from "@mantine/core";
import { type ReactNode, useRef } from "react";

import { FONT } from "../app/theme";
import { saveFile } from "../ui/save";
import { SaveButton } from "../ui/SaveButton";
import { usePalette } from "./palette";

const PNG_SCALE = 3;
const LONGEST_PNG_SIDE = 12_000;

interface Props {
  filename: string;
  /** Saves the numbers behind a figure that has no table beside it. */
  saveNumbers?: () => void;
  /** Adds to the saved copy what the page paints outside the SVG. */
  complete?: (copy: SVGSVGElement) => void;
  children: ReactNode;
}

/** Wraps one SVG drawing with buttons that save it. */
export function Figure({ filename, saveNumbers, complete, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const { background } = usePalette();

  async function save(format: "svg" | "png") {
    const drawing = frame.current?.querySelector("svg");
    if (!drawing) return;
    const copy = drawing.cloneNode(true) as SVGSVGElement;
    complete?.(copy);
    const svg = standalone(copy, background);
    saveFile(format === "svg" ? svg : await rasterised(svg), `${filename}.${format}`);
  }

  return (
    <Stack component="figure" m={0} gap={4}>
      <div ref={frame}>{children}</div>
      <Group gap={2} justify="flex-end">
        <SaveButton label="SVG" what="the figure" onClick={() => void save("svg")} />
        <SaveButton label="PNG" what="the figure" onClick={() => void save("png")} />
        {saveNumbers && <SaveButton label="TSV" what="the figure" onClick={saveNumbers} />}
      </Group>
    </Stack>
  );
}

function standalone(copy: SVGSVGElement, background: string) {
  const backdrop = document.createElementNS(copy.namespaceURI, "rect");
  backdrop.setAttribute("width", "100%");
  backdrop.setAttribute("height", "100%");
  backdrop.setAttribute("fill", background);
  copy.prepend(backdrop);
  copy.setAttribute("font-family", FONT);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

async function rasterised(svg: Blob) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
