import { Alert, Button, Group, Progress, Stack, Text } from "@mantine/core";

import { type JobState, useCancelJob } from "../api/jobs";
import { Problem } from "./Loaded";

/** A job that has no result: waiting, running, failed or cancelled. */
export function JobProgress({ job, restart }: { job: JobState; restart: () => void }) {
  const cancel = useCancelJob();
  if (job.status === "failed") return <Problem error={new Error(job.error)} retry={restart} />;
  if (job.status === "cancelled") {
    return (
      <Alert color="gray">
        <Group justify="space-between">
          This was cancelled before it finished.
          <Button variant="default" size="xs" onClick={restart}>
            Run again
          </Button>
        </Group>
      </Alert>
    );
  }
  return (
    <Stack gap="xs" py="md">
      <Group justify="space-between">
        <Text size="sm" role="status">
          {job.status === "queued" ? "Waiting for a worker" : job.stage || "Starting"}…
        </Text>
        <Button
          variant="default"
          size="xs"
          loading={cancel.isPending}
          onClick={() => cancel.mutate(job.id)}
        >
          Cancel
        </Button>
      </Group>
      <Progress value={Math.max(3, 100 * job.progress)} animated aria-label="Progress" />
      <Problem error={cancel.error} />
    </Stack>
  );
}
