/** What each exporter calls its metrics and labels. A metric's name is a regular expression. */

export interface Exporter {
  /** A GPU that works has at least one of these metrics. One that has failed may still show its last error. */
  signsOfLife: string;
  /** The label of a GPU's own id, and that of its place in the host. */
  idLabel: string;
  indexLabel: string;
  /** The labels that may name the model, the best first. */
  modelLabels: string[];
  /** These matchers leave out the series that only repeat a GPU under another index. */
  wholeGpus: string[];
  /** The metrics of use, the best first, each with the value that stands for full use. */
  use: { metric: string; full: number }[];
  /** The value by which a metric says that a GPU is broken, and our words for that. */
  fault: { metric: string; value: number; status: string; cause: string };
}

export const DCGM: Exporter = {
  signsOfLife: 'DCGM_FI_DEV_GPU_TEMP|DCGM_FI_DEV_GPU_UTIL',
  idLabel: 'UUID',
  indexLabel: 'gpu',
  modelLabels: ['modelName'],
  // The slices of MIG have the id and the index of their card.
  wholeGpus: [],
  // A card that is cut into slices has only the second.
  use: [
    { metric: 'DCGM_FI_DEV_GPU_UTIL', full: 100 },
    { metric: 'DCGM_FI_PROF_GR_ENGINE_ACTIVE', full: 1 },
  ],
  fault: { metric: 'DCGM_FI_DEV_ROW_REMAP_FAILURE', value: 1, status: 'row_remap_failed', cause: 'Row remap failed' },
};

/** AMD's sample settings put a prefix before every name. */
const AMD: Exporter = {
  signsOfLife: '(amd_)?gpu_(health|gfx_activity)',
  idLabel: 'serial_number',
  indexLabel: 'gpu_id',
  modelLabels: ['card_series', 'card_model'],
  wholeGpus: ['gpu_partition_id!~"[1-9][0-9]*"'],
  use: [{ metric: '(amd_)?gpu_gfx_activity', full: 100 }],
  fault: { metric: '(amd_)?gpu_health', value: 0, status: 'unhealthy', cause: 'GPU is unhealthy' },
};

export const EXPORTERS = [DCGM, AMD];

export const MODEL_LABELS = EXPORTERS.flatMap(({ modelLabels }) => modelLabels);

/** Only dcgm-exporter has this. Its value is the code of the GPU's last error. */
export const XID_METRIC = 'DCGM_FI_DEV_XID_ERRORS';

/** dcgm-exporter wrote the first up to version 4.8.2. Later versions and AMD's exporter write the second. */
export const HOST_LABELS = ['Hostname', 'hostname'];
