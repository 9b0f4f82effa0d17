import { Button, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useSearchParams } from "react-router";

import { useAccount } from "../../api/account";
import { api, body } from "../../api/client";
import { Form } from "../../ui/Form";
import { Problem } from "../../ui/Loaded";
import { Note, Page } from "../../ui/Page";
import { CurrentPassword, NewPassword, typedIn } from "./fields";

export default function SignInPage() {
  const { has_accounts, needs_administrator: isFirst } = useAccount();
  const [params] = useSearchParams();
  const enter = useMutation({
    mutationFn: (form: HTMLFormElement) => {
      const { username = "", password = "", code = "" } = typedIn(form);
      return isFirst
        ? body(api.POST("/api/v1/account/first/", { body: { username, password, code } }))
        : body(api.POST("/api/v1/account/sign-in/", { body: { username, password } }));
    },
    onSuccess: () => {
      const next = new URL(params.get("next") ?? "/", location.origin);
      // A fresh page, so that nothing fetched for someone else stays in it.
      location.replace(next.origin === location.origin ? next.href : "/");
    },
  });
  if (!has_accounts) {
    return <Page title="No sign-in is needed" lead="This server answers only its own machine." />;
  }
  return (
    <Stack maw={400} mx="auto">
      <Page
        title={isFirst ? "Set up this server" : "Sign in"}
        lead={isFirst && "You become its administrator, and the owner of any earlier work."}
      >
        <Form className="panel" onSubmit={(form) => enter.mutate(form)}>
          <Stack>
            {isFirst && (
              <TextInput
                required
                name="code"
                label="Code"
                description="It is in the link that the server printed in its log."
                defaultValue={params.get("code") ?? ""}
              />
            )}
            <TextInput required autoFocus name="username" label="Name" autoComplete="username" />
            {isFirst ? <NewPassword /> : <CurrentPassword />}
            <Problem error={enter.error} />
            <Button type="submit" loading={enter.isPending || enter.isSuccess}>
              {isFirst ? "Create the account" : "Sign in"}
            </Button>
          </Stack>
        </Form>
        {!isFirst && <Note>For an account or a new password, ask your lab's administrator.</Note>}
      </Page>
    </Stack>
  );
}
