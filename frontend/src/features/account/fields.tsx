import { PasswordInput, type PasswordInputProps } from "@mantine/core";

export function CurrentPassword(props: PasswordInputProps) {
  return (
    <PasswordInput
      required
      name="password"
      label="Password"
      autoComplete="current-password"
      {...props}
    />
  );
}

export function NewPassword() {
  const shared = { required: true, autoComplete: "new-password" };
  return (
    <>
      <PasswordInput
        {...shared}
        name="password"
        label="New password"
        description="Ten characters or more."
      />
      <PasswordInput {...shared} name="again" label="The same again" />
    </>
  );
}

export function typedIn(form: HTMLFormElement) {
  const typed = Object.fromEntries(new FormData(form)) as Record<string, string | undefined>;
  if ("again" in typed && typed.again !== typed.password) {
    throw new Error("The two passwords differ.");
  }
  return typed;
}
