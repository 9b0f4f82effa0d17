import { TextInput, type TextInputProps } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { useState } from "react";

interface Props extends Omit<TextInputProps, "value"> {
  value: string;
  onSearch: (text: string) => void;
}

/** A search box that reports a pause in typing, and otherwise follows `value`. */
export function SearchInput({ value, onSearch, ...input }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const search = useDebouncedCallback(onSearch, { delay: 180 });
  if (typed === value) setTyped(null);
  return (
    <TextInput
      type="search"
      maxLength={200}
      leftSection={<Search size={16} />}
      value={typed ?? value}
      onChange={(event) => {
        setTyped(event.target.value);
        search(event.target.value);
      }}
      {...input}
    />
  );
}
