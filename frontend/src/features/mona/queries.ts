import { useQuery } from "@tanstack/react-query";

import { allRows, api, body, type Schemas } from "../../api/client";
import { useJob, useStartJob } from "../../api/jobs";
import { links } from "../../app/links";
import { useAnalyses } from "../data/queries";

export type Run = Schemas["MonaRun"];
export type RunOptions = Schemas["UsedOptions"];
export type MonaTerm = Schemas["MonaTerm"];

export const useStartRun = <Asked = void>(send: (asked: Asked) => Promise<Run>) =>
  useStartJob(send, links.mona);

export const postRun = (request: Schemas["NewMonaRunRequest"]) =>
  body(api.POST("/api/v1/mona/", { body: request }));

export const useRun = (id: string) =>
  useJob(id, () => body(api.GET("/api/v1/mona/{id}/", { params: { path: { id } } })));

export const useRuns = () =>
  useQuery({
    queryKey: ["mine", "mona"],
    queryFn: () => allRows((query) => api.GET("/api/v1/mona/", { params: { query } })),
  });

export const useExamples = () =>
  useQuery({
    queryKey: ["mona examples"],
    queryFn: () => allRows((query) => api.GET("/api/v1/monaexample/", { params: { query } })),
  });

export const useCollections = () =>
  useQuery({
    queryKey: ["collections"],
    queryFn: () => allRows((query) => api.GET("/api/v1/collection/", { params: { query } })),
  }).data ?? [];

export const useFinishedAnalyses = () =>
  useAnalyses().data?.filter(({ status }) => status === "done");

export const useResult = (id: string) =>
  useQuery({
    queryKey: ["mona", id],
    queryFn: async () => {
      const path = { id };
      const [summary, terms] = await Promise.all([
        body(api.GET("/api/v1/mona/{id}/summary/", { params: { path } })),
        allRows((page) =>
          api.GET("/api/v1/mona/{id}/terms/", {
            params: { path, query: { ...page, notable: true } },
          }),
        ),
      ]);
      const leaders = terms
        .filter(({ term, group, probability }) => term === group && probability >= 0.01)
        .toSorted((first, second) => second.group_probability - first.group_probability);
      return { summary, terms, leaders };
    },
  });

export type Result = NonNullable<ReturnType<typeof useResult>["data"]> & { run: Run };

export const useEvidence = (id: string, term: string) =>
  useQuery({
    queryKey: ["mona", id, "evidence", term],
    queryFn: () =>
      allRows((page) =>
        api.GET("/api/v1/mona/{id}/evidence/", {
          params: { path: { id }, query: { ...page, term } },
        }),
      ),
  });

export const useReceipt = (id: string) =>
  useQuery({
    queryKey: ["mona", id, "receipt"],
    queryFn: () =>
      allRows((query) =>
        api.GET("/api/v1/mona/{id}/receipt/", { params: { path: { id }, query } }),
      ),
  });
