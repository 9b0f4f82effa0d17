import { useLocalStorage } from "@mantine/hooks";
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";

import { useUrlState } from "../ui/useUrlState";
import { allRows, api, type Schemas } from "./client";

/** A model with its organism, and its compendium if it has one. */
export interface Model extends Omit<Schemas["MLModel"], "compendium" | "organism"> {
  compendium?: Schemas["Compendium"];
  organism: Schemas["Organism"];
}

export type ModelWithSamples = Required<Pick<Model, "compendium">> & Model;

export const hasSamples = (model: Model): model is ModelWithSamples => Boolean(model.compendium);

const fetchOrganisms = () =>
  allRows((query) => api.GET("/api/v1/organism/", { params: { query } }));

export const useOrganisms = () =>
  useQuery({ queryKey: ["organisms"], queryFn: fetchOrganisms }).data ?? [];

export const useOrganism = (wanted?: number | null) =>
  useOrganisms().find(({ id }) => id === wanted);

async function fetchModels(): Promise<Model[]> {
  const [models, compendia, organisms] = await Promise.all([
    allRows((query) => api.GET("/api/v1/model/", { params: { query } })),
    allRows((query) => api.GET("/api/v1/compendium/", { params: { query } })),
    fetchOrganisms(),
  ]);
  return models.flatMap((model) => {
    const compendium = compendia.find(({ id }) => id === model.compendium);
    const organism = organisms.find(({ id }) => id === model.organism);
    return organism ? [{ ...model, compendium, organism }] : [];
  });
}

const modelsQuery = { queryKey: ["models"], queryFn: fetchModels };

export const useModels = () => useSuspenseQuery(modelsQuery).data;

/** The models of this one's organism, the best first. */
export const modelsLike = (models: Model[], model: Model) =>
  models.filter(({ organism }) => organism.id === model.organism.id);

export const useLastModel = () =>
  useLocalStorage<number | undefined>({ key: "model", getInitialValueInEffect: false });

export function modelWithId(models: Model[], id: number | string): Model {
  const model = models.find((model) => String(model.id) === String(id));
  if (model) return model;
  throw new Error(
    `There is no model with id ${id}. It may have been removed, or not be shared with you.`,
  );
}

/** The best model of the first organism that has public samples, where there is most to see. */
function firstToExplore(models: Model[]) {
  const explorable = models.find(hasSamples);
  return (explorable ? modelsLike(models, explorable) : models)[0];
}

/**
 * Of the candidates, the one in the address, else the one last chosen, else the default.
 * It is written into the address, so that Back and a copied link show the same one.
 */
export function useModelAmong(candidates: Model[]): Model | undefined {
  const models = useModels();
  const { params, update } = useUrlState();
  const [last] = useLastModel();
  const wanted = params.get("model");
  const preferred = wanted && candidates.length ? modelWithId(models, wanted).id : last;
  const model = candidates.find(({ id }) => id === preferred) ?? firstToExplore(candidates);
  const record = useEffectEvent(() => {
    if (model && String(model.id) !== wanted) update({ model: model.id });
  });
  useEffect(() => record(), [params, model]);
  return model;
}

/** The model with this id, or else the one that the page is about. */
export function useModel(id?: number): Model {
  const models = useModels();
  const chosen = useModelAmong(id === undefined ? models : []);
  if (id !== undefined) return modelWithId(models, id);
  if (!chosen) throw new Error("No data are installed. Add some under Data packs.");
  return chosen;
}

/** The address's model, for links to other pages, unless it is known to be gone. */
export function useModelToCarry() {
  const wanted = useUrlState().params.get("model");
  const { data } = useQuery({ ...modelsQuery, enabled: Boolean(wanted) });
  return data?.every(({ id }) => String(id) !== wanted) ? null : wanted;
}

export function useAnnotations({ id }: Schemas["Compendium"]) {
  return useQuery({
    queryKey: ["annotations", id],
    queryFn: () =>
      allRows((query) =>
        api.GET("/api/v1/compendium/{id}/annotations/", { params: { path: { id }, query } }),
      ),
  });
}

/** A model's signatures by id. It is empty until they have arrived. */
export function useSignaturesById(mlmodel: number) {
  const { data } = useQuery({
    queryKey: ["signatures by id", mlmodel],
    queryFn: () =>
      allRows((page) => api.GET("/api/v1/signature/", { params: { query: { ...page, mlmodel } } })),
  });
  return new Map<number | null | undefined, Schemas["SignatureRow"]>(
    data?.map((row) => [row.id, { ...row, signature: row.id }]),
  );
}
