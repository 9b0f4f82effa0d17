import { Alert, Button, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Navigate } from "react-router";

import { useAccount } from "../../api/account";
import { api, body } from "../../api/client";
import { links } from "../../app/links";
import { Form } from "../../ui/Form";
import { Loaded, Problem } from "../../ui/Loaded";
import { Only } from "../../ui/Only";
import { Page, Section } from "../../ui/Page";
import { CurrentPassword, NewPassword, typedIn } from "./fields";
import { Tokens } from "./Tokens";

const ROLES = {
  visitor: "",
  member: "A member: you can upload, analyse and share.",
  curator: "A curator: you can also edit public tags and signature names.",
  administrator: "An administrator: you can also add people and install packs.",
};

export default function AccountPage() {
  const { username, role } = useAccount();
  const signOut = useMutation({
    mutationFn: () => body(api.POST("/api/v1/account/sign-out/")),
    onSuccess: () => location.replace("/"),
  });
  if (!username) return <Navigate to={links.signIn("/account")} replace />;
  return (
    <Page
      title={username}
      lead={ROLES[role]}
      actions={
        <>
          <Only for="administrator">
            <Button component="a" href="/admin/access/user/" variant="default">
              Manage people
            </Button>
          </Only>
          <Button variant="default" onClick={() => signOut.mutate()}>
            Sign out
          </Button>
        </>
      }
    >
      <Problem error={signOut.error} />
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg" style={{ alignItems: "start" }}>
        <Stack gap="lg">
          <Storage />
          <Tokens />
        </Stack>
        <Password />
      </SimpleGrid>
    </Page>
  );
}

const formatBytes = (bytes: number) =>
  bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${Number((bytes / 1e9).toFixed(1))} GB`;

function Storage() {
  const query = useQuery({
    queryKey: ["mine", "usage"],
    queryFn: () => body(api.GET("/api/v1/account/usage/")),
    staleTime: 0,
  });
  return (
    <Section title="Storage">
      <Loaded query={query}>
        {({ bytes_used: used, bytes_allowed: allowed }) => (
          <>
            <Progress value={(100 * used) / (allowed || 1)} aria-label="Storage used" />
            <Text size="sm">
              Your work takes {formatBytes(used)} of {formatBytes(allowed)}.
            </Text>
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Password() {
  const change = useMutation({
    mutationFn: async (form: HTMLFormElement) => {
      const { old_password = "", password = "" } = typedIn(form);
      await body(api.POST("/api/v1/account/password/", { body: { old_password, password } }));
      form.reset();
    },
  });
  return (
    <Section title="Password">
      <Form onSubmit={(form) => change.mutate(form)}>
        <Stack>
          <CurrentPassword name="old_password" label="Old password" />
          <NewPassword />
          <Problem error={change.error} />
          {change.isSuccess && (
            <Alert role="status">It is changed, and your other browsers are signed out.</Alert>
          )}
          <Button type="submit" variant="default" w="fit-content" loading={change.isPending}>
            Change the password
          </Button>
        </Stack>
      </Form>
    </Section>
  );
}
