/** Finds a cluster's GPU. Its detail may describe the model, or give only the model's id. */
import { BUILT_IN_CATALOGUE } from '../../model/catalogue/catalogue.ts';
import type { KnownReplica } from '../../model/cluster.ts';
import { type StatedGpu, stateGpu } from '../../model/gpu.ts';
import { count, type Fields, fields, identifier, listOfFields, text } from '../../model/values.ts';
import { orEmpty } from '../answers.ts';
import type { ReadContext } from '../collector.ts';

type FindGpu = (clusterId: string, detail: Fields) => Promise<StatedGpu | null>;

/** The function that is returned serves one reading. It asks for the list of models once, and only if it must. */
export function gpuFinder({ http, lastKnown }: ReadContext<KnownReplica>): FindGpu {
  let models: Promise<Fields[]> | undefined;
  let known: Promise<KnownReplica[]> | undefined;

  return async (clusterId, detail) => {
    const described = gpuOf(fields(detail.gpuModel));
    const modelId = identifier(detail.gpuModelId);
    if (described || !modelId) return described;

    // A key that may read clusters need not be allowed to read the models.
    models ??= orEmpty(http.getJson('/v1/gpu-models', { isOptional: true }).then(listOfFields));
    const listed = gpuOf(fields((await models).find(({ id }) => identifier(id) === modelId)));
    if (listed) return listed;

    // A list that fails now and then must not change the cluster's GPU back and forth.
    known ??= lastKnown();
    const last = (await known).find(({ cluster_id }) => cluster_id === clusterId)?.stated_gpu;
    return last ?? gpuNamedBy(modelId);
  };
}

export function gpuOf(model: Fields): StatedGpu | null {
  const name = text(model.name);
  return name ? stateGpu({ name, memory_gb: count(model.vramGb), form_factor: text(model.formFactor) }) : null;
}

/** An id may be a name such as `rtx-4090`, or a UUID, which says nothing. */
function gpuNamedBy(modelId: string): StatedGpu | null {
  const isKnownName = BUILT_IN_CATALOGUE.warningAbout(modelId) === null;
  return isKnownName ? { name: modelId } : null;
}
