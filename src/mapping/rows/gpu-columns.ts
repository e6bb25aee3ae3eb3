import type { Catalogue } from '../../model/catalogue/catalogue.ts';
import { parseGpuName } from '../../model/catalogue/gpu-name.ts';
import { type StatedGpu, stateGpu } from '../../model/gpu.ts';
import type { Cells } from '../cells/cells.ts';

/** Either may be null. A count below 1 is a slice of one GPU. */
export type RowGpu = { gpu: StatedGpu | null; count: number | null };

/** Returns the function that reads what a row says of its GPUs, in whichever of the columns it says it. */
export function gpuReader(cells: Cells): (row: number, catalogue: Catalogue) => RowGpu {
  const label = cells.name('gpu');
  const model = cells.name('gpu_model');
  const rawName = cells.name('gpu_name');
  const labelParts = cells.parsed('gpu', parseGpuName);
  const memory = cells.gigabytes('gpu_memory_gb');
  const formFactor = cells.text('form_factor');
  const statedCount = cells.countOrShare('gpu_count');

  return (row, catalogue) => {
    const parts = labelParts(row);
    // The other columns of a slice, as `offers_now` has them, do not say which slice it is.
    const isSlice = typeof parts?.slice === 'string';
    const name = isSlice ? label(row) : (model(row) ?? label(row) ?? rawName(row));
    if (!name) return { gpu: null, count: statedCount(row) };

    const namedCount = catalogue.countIn(label(row) ?? name) ?? catalogue.countIn(name);
    const count = statedCount(row) ?? namedCount;
    if (namedCount && count !== namedCount) {
      cells.fail('gpu_count', `it is ${count}, but the GPU's name says ${namedCount}. Correct one of them.`);
    }
    const fromLabel = name === label(row) ? null : parts;
    const gpu = stateGpu({
      name,
      memory_gb: isSlice ? null : memory(row) || fromLabel?.memoryGb,
      form_factor: formFactor(row) ?? fromLabel?.formFactor,
      count: count === 1 ? null : count,
    });
    return { gpu, count };
  };
}
