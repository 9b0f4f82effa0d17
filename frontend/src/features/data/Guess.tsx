import { NativeSelect, Text } from "@mantine/core";

interface Props {
  label: string;
  value?: string | null;
  options: { value: string; label: string }[];
  /** Without it, the value is shown as text. */
  choose?: (value: string) => void;
}

/** One thing that was understood about an upload. */
export function Guess({ label, value, options, choose }: Props) {
  if (!choose) {
    return (
      <div>
        <Text size="xs" fw={600}>
          {label}
        </Text>
        <Text size="sm">{options.find((option) => option.value === value)?.label ?? "–"}</Text>
      </div>
    );
  }
  return (
    <NativeSelect
      size="xs"
      label={label}
      value={value ?? ""}
      data={[...(value ? [] : [{ value: "", label: "Guess" }]), ...options]}
      onChange={(event) => choose(event.target.value)}
    />
  );
}
