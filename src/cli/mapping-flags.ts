/** Makes one mapping from the flags of `import` and the file that `--mapping` names. */
import { InvalidArgumentError } from '@commander-js/extra-typings';
import type { Kind } from '../mapping/columns.ts';
import { type Mapping, mappingSchema } from '../mapping/schema.ts';
import { UsageError } from '../model/errors.ts';
import { isFields, without } from '../model/values.ts';
import { parseSettings, readSettingsFile } from '../settings/file.ts';

type Entries = Record<string, string>;

interface MappingFlags {
  mapping?: string;
  format?: string;
  columns?: string;
  items?: string;
  where?: string;
  map?: Entries;
  set?: Entries;
  decimal?: string;
  dateOrder?: string;
  timeZone?: string;
}

/** Adds one `--map` or `--set` to the earlier ones. */
export function columnEntry(input: string, earlier: Entries = {}): Entries {
  const [, column, value] = /^\s*([^=]+?)\s*=(.*)$/s.exec(input) ?? [];
  if (!column || value === undefined)
    throw new InvalidArgumentError('Write a column, "=" and what it gets, as in gpu=model.');
  if (Object.hasOwn(earlier, column)) throw new InvalidArgumentError(`The column ${column} is given twice.`);
  return { ...earlier, [column]: value };
}

/** A flag wins over what the file says for the same key or column. */
export function mappingFrom(kind: Kind, flags: MappingFlags): Mapping {
  const saved: Partial<Mapping> = flags.mapping ? readMappingFile(flags.mapping, kind) : {};
  const flagged = new Set(Object.keys({ ...flags.map, ...flags.set }));
  const keys = {
    kind,
    format: flags.format ?? saved.format,
    columns: flags.columns ?? saved.columns,
    items: flags.items ?? saved.items,
    where: flags.where ?? saved.where,
    map: { ...without(saved.map ?? {}, flagged), ...flags.map },
    set: { ...without(saved.set ?? {}, flagged), ...flags.set },
    decimal: flags.decimal ?? saved.decimal,
    date_order: flags.dateOrder ?? saved.date_order,
    time_zone: flags.timeZone ?? saved.time_zone,
  };
  return parseSettings(mappingSchema, keys, 'The mapping');
}

function readMappingFile(path: string, kind: Kind): Mapping {
  const keys = readSettingsFile(path);
  const mapping = parseSettings(mappingSchema, isFields(keys) ? { kind, ...keys } : keys, path);
  if (mapping.kind !== kind) throw new UsageError(`${path} is a mapping of ${mapping.kind}, not of ${kind}.`);
  return mapping;
}
