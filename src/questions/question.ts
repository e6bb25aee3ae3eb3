/**
 * A question is one public view or function, with the way in which it is asked and shown. Its declaration, in the
 * folder `declared`, makes its command, its address in the API, its table on the pages and its part of the reference.
 */
import { type SQL, sql } from 'drizzle-orm';
import type { Rule } from '../alerts/rule.ts';
import type { Source } from '../collectors/source.ts';
import type { FeedKind } from '../model/snapshot.ts';
import type { Fields } from '../model/values.ts';
import type { Finding } from '../queries/problems.ts';
import { argumentsOf, firstRows, type Relation, type Row, relation, type Scope } from '../queries/select.ts';
import { type Arguments, SIGNATURES } from '../schema/signatures.generated.ts';
import type { Contract } from '../settings/contracts.ts';
import { type Flags, readFlags, scopeFlags, sinceFlag, switchFlag, type ValuesOf } from './flags.ts';
import { type Direction, type Order, orderSql, sortFlags } from './orders.ts';

export type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

export interface Column<Item> {
  header: string;
  /** A terminal shows null as a dash. */
  cell(row: Item): string | null;
  style?(row: Item): Style | undefined;
  /** Numbers go to the right, and are never shortened. */
  isNumber?: boolean;
  /** On a page, prose takes the room that is left. */
  isProse?: boolean;
  /**
   * On a narrow terminal, columns with the highest `spare` are left out first. With 0 or none, it stays.
   * A column that has a `spare`, even 0, is also left out where it is empty.
   */
  spare?: number;
}

/** A question prints through this, so that it need not know of the terminal. */
export interface Printer {
  line(text?: string, style?: Style): void;
  table<Item>(rows: readonly Item[], columns: Column<NoInfer<Item>>[]): void;
  /** Says something about the table that is no part of the results. */
  remark(text: string): void;
}

/** The settings that a question may use. A command reads each only when it is used, so most need no settings file. */
export interface QuestionSettings {
  currency: string;
  /** Undefined where the settings have no key `contracts`. The stored ones then count. */
  contracts: Contract[] | undefined;
  /** Only a worker has these at hand. */
  sources?: Source[];
  /** The rules cannot be read without the keys of the sources and channels. */
  alerting(): Promise<{ rules: Rule[]; sources: Source[] }>;
}

export interface ScopeWithSettings extends Scope {
  settings: QuestionSettings;
}

export interface Asked<Options = Fields> extends ScopeWithSettings {
  options: Options & { sort?: string; order?: Direction; limit?: number };
}

/** This is as much of `Asked` as a page still has when it draws the rows. */
export type Shown<Options> = Pick<Asked<Options>, 'window' | 'currency' | 'options' | 'namesakes'>;

/** A null stands for a sentence that there is no need to say. */
type Sentences = (string | null)[];

interface Presentation<Item, Options, Key extends string> {
  name: string;
  /** With this, it has no command of its own, and is asked as `gpuledger alerts firing` is. */
  subcommand?: { of: string; name: string };
  description: string;
  /** The kind of history that it is about. Without one, it is about gpuledger itself. */
  about?: FeedKind;
  /** It is not about offers, but has the market's index among its columns, and so needs the credits of that. */
  showsIndex?: boolean;
  /** The command takes this argument in the place of one of its flags. The flag `unless` can stand in for a required one. */
  argument?: { name: string; flag: string; help: string; isRequired?: boolean; unless?: string };
  /** With this, a window whose start is not given has so many whole days, and not the usual 30. */
  defaultDays?: number;
  /** With this switch, another question is asked instead. */
  alternative?: { flag: string; help: string; question: Question };
  /** A question that has this works out its own window, filters and currency, and so has no flags for them. */
  ownScope?(asked: Asked<Options>): Promise<Omit<ScopeWithSettings, 'db'>>;
  /** Each order is under the word for it. With these it takes `sort`, `order` and, unless it has its own, `limit`. */
  orders?: Record<string, Order>;
  /** Without this, the rows keep the order of the function until another is asked for. */
  defaultOrder?: string;
  /** This one of its orders has the latest rows last, so a limit keeps the end. */
  orderOfTime?: string;
  title?(shown: Shown<Options>): string;
  columns(shown: Shown<Options>): Record<Key, Column<Item>>;
  /** Prints the rows for people, where one table under the title is not enough. */
  print?(
    rows: Item[],
    columns: Record<Key, Column<Item>>,
    asked: Asked<Options>,
    printer: Printer,
  ): void | Promise<void>;
  /** Gives the lines that people get below the table. */
  summary?(rows: Item[], asked: Asked<Options>): Sentences | Promise<Sentences>;
  /** Says what could make the answer misleading. */
  remarks?(rows: Item[], asked: Asked<Options>): Sentences | Promise<Sentences>;
  /** Says what is wrong. The command exits with 1 if any of it is a failure. */
  findings?(rows: Item[], asked: Asked<Options>): Promise<Finding[]>;
  whyEmpty(asked: Asked<Options>): string | Promise<string>;
}

interface Declaration<Name extends Relation, Own extends Flags, Key extends string>
  extends Presentation<Row<Name>, ValuesOf<Own>, Key> {
  /** Its arguments for a window, a time, filters and a currency become flags, and need no more said of them. */
  from: Name;
  flags?: Own;
  /** Gives the other arguments. A flag that has the name of an argument is passed on as it is. */
  arguments?(asked: Asked<ValuesOf<Own>>): Partial<Arguments[Name]>;
  where?(asked: Asked<ValuesOf<Own>>): SQL;
  /** Gives a query that picks some of the rows, where a condition on each is not enough. */
  pick?(rows: SQL, asked: Asked<ValuesOf<Own>>): SQL | undefined;
  /** Gives the order of the rows where none of the `orders` is asked for, and else that of their ties. */
  orderBy?(asked: Asked<ValuesOf<Own>>): SQL | undefined;
}

export interface Question<Item = Fields, Options = Fields, Key extends string = string>
  extends Presentation<Item, Options, Key> {
  from?: Relation;
  flags: Flags;
  /** With these, CSV has a header even where there is no row. */
  columnNames?: string[];
  optionsOf(input: Fields): Asked<Options>['options'];
  /** `total` is the number of rows that there would be with no limit. */
  load(asked: Asked<Options>): Promise<{ rows: Item[]; total: number }>;
  /** Gives the same rows as `load`, without holding them all. */
  stream(asked: Asked<Options>): AsyncIterable<Item>;
}

export function defineQuestion<Name extends Relation, Key extends string, Own extends Flags = Record<never, never>>(
  declaration: Declaration<Name, Own, Key>,
): Question<Row<Name>, ValuesOf<Own>, Key> & { queryOf(asked: Asked<ValuesOf<Own>>): SQL } {
  type Options = ValuesOf<Own>;
  const { from, orders, alternative, defaultDays, flags: own } = declaration;
  const start = defaultDays && { since: sinceFlag(defaultDays) };
  const switches = alternative && { [alternative.flag]: switchFlag(alternative.help) };
  const sorting = orders && sortFlags(Object.keys(orders), declaration.defaultOrder);
  const limitOf = ({ options }: Asked<Options>) => (orders && !own?.limit && options.limit) || null;

  function queryOf(asked: Asked<Options>): SQL {
    const { sort = '', order: direction } = asked.options;
    const given = { ...argumentsOf(asked), ...asked.options, ...declaration.arguments?.(asked) };
    const kept = sql`${relation<Relation>(from, given)} where ${declaration.where?.(asked) ?? sql`true`}`;
    const picked = declaration.pick?.(kept, asked);
    const rows = picked ? sql`(${picked}) picked` : kept;

    const chosen = orders?.[sort];
    const keys = [chosen && orderSql(chosen, asked, direction), declaration.orderBy?.(asked)].flatMap(
      (key) => key ?? [],
    );
    const order = keys.length > 0 ? sql`order by ${sql.join(keys, sql`, `)}` : sql``;
    const limit = limitOf(asked);
    const keepsEnd = limit && sort === declaration.orderOfTime && direction !== 'desc';
    const skipped = keepsEnd ? sql`offset (select greatest(count(*) - ${limit}, 0) from ${rows})` : sql``;
    return sql`select * from ${rows} ${order} ${skipped}`;
  }

  return {
    ...declaration,
    flags: { ...(declaration.ownScope ? {} : scopeFlags(from)), ...start, ...sorting, ...own, ...switches },
    columnNames: SIGNATURES[from].columns,
    optionsOf: (input) => ({ ...readFlags(own, input), ...readFlags(sorting, input) }),
    queryOf,
    load(asked) {
      const whole = queryOf(limitOf(asked) ? { ...asked, options: { ...asked.options, limit: undefined } } : asked);
      return firstRows<Row<Name>>(asked.db, queryOf(asked), limitOf(asked), whole);
    },
    stream: (asked) => asked.db.stream<Row<Name>>(sql`${queryOf(asked)} limit ${limitOf(asked)}`),
  };
}
