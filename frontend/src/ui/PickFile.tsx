import { Button, type ButtonProps } from "@mantine/core";
import { Upload } from "lucide-react";
import { useRef } from "react";

interface Props extends ButtonProps {
  children: string;
  multiple?: boolean;
  onPick: (files: [File, ...File[]]) => void;
}

/** A button that opens the file dialog. */
export function PickFile({ children, multiple, onPick, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        variant="default"
        size="xs"
        leftSection={<Upload size={14} />}
        onClick={() => input.current?.click()}
        {...button}
      >
        {children}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ target }) => {
          const [first, ...rest] = target.files ?? [];
          if (first) onPick([first, ...rest]);
          // The same file may be picked again after it has been corrected.
          target.value = "";
        }}
      />
    </>
  );
}
