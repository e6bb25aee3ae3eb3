-- A ledger of simulated data, as release 0.1.0 stored it. make-dump.ts made it.

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA gpuledger;

ALTER SCHEMA gpuledger OWNER TO owner;

COMMENT ON SCHEMA gpuledger IS 'GPU prices, stock and cluster health, as recorded by gpuledger.';

CREATE SCHEMA gpuledger_migrations;

ALTER SCHEMA gpuledger_migrations OWNER TO owner;

CREATE SCHEMA gpuledger_private;

ALTER SCHEMA gpuledger_private OWNER TO owner;

CREATE TYPE gpuledger_private.closing AS ENUM (
    'changed',
    'gone',
    'unknown'
);

ALTER TYPE gpuledger_private.closing OWNER TO owner;

CREATE TYPE gpuledger_private.cluster_state AS ENUM (
    'up',
    'degraded',
    'down',
    'starting',
    'stopped',
    'unknown'
);

ALTER TYPE gpuledger_private.cluster_state OWNER TO owner;

CREATE TYPE gpuledger_private.feed_kind AS ENUM (
    'offers',
    'clusters'
);

ALTER TYPE gpuledger_private.feed_kind OWNER TO owner;

CREATE TYPE gpuledger_private.feed_origin AS ENUM (
    'poll',
    'import'
);

ALTER TYPE gpuledger_private.feed_origin OWNER TO owner;

CREATE TYPE gpuledger_private.offer AS (
	offer_id text,
	source text,
	feed text,
	provider text,
	cloud_id text,
	gpu text,
	gpu_model text,
	gpu_memory_gb integer,
	form_factor text,
	gpu_count integer,
	multi_node boolean,
	market text,
	region text,
	data_center text,
	country text,
	price_per_hour numeric,
	price_per_gpu_hour numeric,
	currency text,
	extras_per_hour numeric,
	stock text,
	in_stock boolean,
	interconnect_type text,
	interconnect_gbps numeric,
	prepaid_hours numeric,
	is_variable_price boolean,
	vcpus numeric,
	memory_gb numeric,
	disk_gb numeric,
	details jsonb
);

ALTER TYPE gpuledger_private.offer OWNER TO owner;

CREATE TYPE gpuledger_private.outcome AS ENUM (
    'ok',
    'partial',
    'failed'
);

ALTER TYPE gpuledger_private.outcome OWNER TO owner;

CREATE TYPE gpuledger_private.replica AS (
	source text,
	cluster_id text,
	cluster text,
	replica_id text,
	kind text,
	node_id text,
	node_hostname text,
	region text,
	gpu text,
	gpu_count integer,
	state text,
	state_since timestamp with time zone,
	outage_started_at timestamp with time zone,
	status text,
	status_reason text,
	details jsonb
);

ALTER TYPE gpuledger_private.replica OWNER TO owner;

CREATE TYPE gpuledger_private.replica_state AS ENUM (
    'up',
    'down',
    'starting',
    'stopped',
    'unknown'
);

ALTER TYPE gpuledger_private.replica_state OWNER TO owner;

CREATE FUNCTION gpuledger.gpu_matches(gpu text, names text[]) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ((COALESCE(cardinality(names), 0) = 0) OR (EXISTS (SELECT FROM regexp_match(gpu_matches.gpu, '^(.*?)( \d+GB)?( SXM| PCIe| NVL| OAM)?$'::text) label(part), LATERAL unnest(ARRAY[label.part[1], (label.part[1] || label.part[2]), (label.part[1] || label.part[3]), ((label.part[1] || label.part[3]) || label.part[2]), gpu_matches.gpu]) spelling(spelling), unnest(gpu_matches.names) name(name) WHERE (regexp_replace(lower(name.name), 'nvidia|geforce|tesla|rtx(?=\W*a\d)|[^[:alnum:]]|(?<=sxm)\d(?!\d*gb)'::text, ''::text, 'g'::text) = regexp_replace(lower(spelling.spelling), '[^[:alnum:]]'::text, ''::text, 'g'::text)))));

ALTER FUNCTION gpuledger.gpu_matches(gpu text, names text[]) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.gpu_matches(gpu text, names text[]) IS 'Whether a GPU label is one of the names: a model or a label, in any case or spacing. No names match every GPU.';

CREATE FUNCTION gpuledger.pruned_before() RETURNS timestamp with time zone
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    AS $$
  select coalesce(pruned_before, '-infinity') from ledger
$$;

ALTER FUNCTION gpuledger.pruned_before() OWNER TO owner;

COMMENT ON FUNCTION gpuledger.pruned_before() IS 'Before this time, the history views hold only leftovers of pruning. -infinity if nothing was ever pruned.';

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE gpuledger_private.feeds (
    id integer NOT NULL,
    source text NOT NULL,
    feed text NOT NULL,
    scope text NOT NULL,
    kind gpuledger_private.feed_kind NOT NULL,
    origin gpuledger_private.feed_origin NOT NULL,
    in_service boolean DEFAULT false NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    last_snapshot_at timestamp with time zone,
    fresh_since timestamp with time zone,
    fresh_until timestamp with time zone,
    retired_at timestamp with time zone,
    leased_until timestamp with time zone,
    CONSTRAINT feeds_fresh_after_snapshot CHECK (((fresh_since <= last_snapshot_at) AND (last_snapshot_at < fresh_until)))
);

ALTER TABLE gpuledger_private.feeds OWNER TO owner;

CREATE TABLE gpuledger_private.offer_spans (
    key bigint NOT NULL,
    terms_key bigint NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    closed_at timestamp with time zone,
    closed_as gpuledger_private.closing,
    was_listed boolean NOT NULL,
    price_changed boolean NOT NULL,
    stock_changed boolean NOT NULL,
    price_per_hour numeric,
    currency text,
    stock text NOT NULL,
    previous_price_per_hour numeric,
    previous_stock text,
    CONSTRAINT offer_spans_closes_whole CHECK ((((closed_as IS NULL) AND (closed_at IS NULL)) OR (num_nulls(closed_as, closed_at, valid_to) = 0))),
    CONSTRAINT offer_spans_price_above_zero CHECK ((price_per_hour > (0)::numeric)),
    CONSTRAINT offer_spans_runs_forward CHECK (((valid_from < valid_to) AND (valid_to <= closed_at)))
);

ALTER TABLE gpuledger_private.offer_spans OWNER TO owner;

CREATE TABLE gpuledger_private.offer_terms (
    key bigint NOT NULL,
    region text,
    extras_per_hour numeric,
    interconnect_type text,
    interconnect_gbps numeric,
    prepaid_hours numeric,
    is_variable_price boolean,
    vcpus numeric,
    memory_gb numeric,
    disk_gb numeric,
    details jsonb NOT NULL
);

ALTER TABLE gpuledger_private.offer_terms OWNER TO owner;

CREATE TABLE gpuledger_private.offers (
    key bigint NOT NULL,
    feed_id integer NOT NULL,
    provider text,
    cloud_id text,
    gpu text,
    gpu_model text,
    gpu_memory_gb integer,
    form_factor text,
    gpu_count integer NOT NULL,
    multi_node boolean NOT NULL,
    market text NOT NULL,
    data_center text,
    country text,
    regions text[] NOT NULL,
    currencies text[] NOT NULL
);

ALTER TABLE gpuledger_private.offers OWNER TO owner;

CREATE VIEW gpuledger_private.offer_rows AS
 SELECT span.key,
    span.terms_key,
    span.valid_from,
    span.valid_to,
    span.closed_at,
    span.closed_as,
    span.was_listed,
    span.price_changed,
    span.stock_changed,
    span.price_per_hour,
    span.currency,
    span.stock,
    span.previous_price_per_hour,
    span.previous_stock,
    LEAST(span.valid_to, feed.fresh_until) AS known_until,
    ROW(to_hex(offer.key), feed.source, feed.feed, offer.provider, offer.cloud_id, offer.gpu, offer.gpu_model, offer.gpu_memory_gb, offer.form_factor, offer.gpu_count, offer.multi_node, offer.market, terms.region, offer.data_center, offer.country, span.price_per_hour, round((span.price_per_hour / (NULLIF(offer.gpu_count, 0))::numeric), 6), span.currency, terms.extras_per_hour, span.stock, (span.stock <> 'unavailable'::text), terms.interconnect_type, terms.interconnect_gbps, terms.prepaid_hours, terms.is_variable_price, terms.vcpus, terms.memory_gb, terms.disk_gb, terms.details)::gpuledger_private.offer AS offer
   FROM (((gpuledger_private.offer_spans span
     JOIN gpuledger_private.offers offer ON ((offer.key = span.key)))
     JOIN gpuledger_private.feeds feed ON ((feed.id = offer.feed_id)))
     LEFT JOIN gpuledger_private.offer_terms terms ON ((terms.key = span.terms_key)));

ALTER TABLE gpuledger_private.offer_rows OWNER TO owner;

CREATE VIEW gpuledger_private.offer_event_rows AS
 SELECT events.key,
    events.offer,
    events."time",
    events.event,
    events.previous_price_per_hour,
    events.previous_stock
   FROM ( SELECT offer_rows.key,
            offer_rows.offer,
            offer_rows.valid_from AS "time",
            unnest(array_remove(ARRAY[
                CASE
                    WHEN offer_rows.was_listed THEN 'listed'::text
                    ELSE NULL::text
                END,
                CASE
                    WHEN offer_rows.price_changed THEN 'price_changed'::text
                    ELSE NULL::text
                END,
                CASE
                    WHEN offer_rows.stock_changed THEN 'stock_changed'::text
                    ELSE NULL::text
                END], NULL::text)) AS event,
            offer_rows.previous_price_per_hour,
            offer_rows.previous_stock
           FROM gpuledger_private.offer_rows
          WHERE (offer_rows.was_listed OR offer_rows.price_changed OR offer_rows.stock_changed)
        UNION ALL
         SELECT offer_rows.key,
            offer_rows.offer,
            offer_rows.closed_at,
            'delisted'::text,
            offer_rows.price_per_hour,
            offer_rows.stock
           FROM gpuledger_private.offer_rows
          WHERE (offer_rows.closed_as = 'gone'::gpuledger_private.closing)) events
  WHERE (events."time" >= ( SELECT gpuledger.pruned_before() AS pruned_before));

ALTER TABLE gpuledger_private.offer_event_rows OWNER TO owner;

CREATE VIEW gpuledger.offer_events AS
 SELECT (offer_event_rows.offer).offer_id AS offer_id,
    (offer_event_rows.offer).source AS source,
    (offer_event_rows.offer).feed AS feed,
    (offer_event_rows.offer).provider AS provider,
    (offer_event_rows.offer).cloud_id AS cloud_id,
    (offer_event_rows.offer).gpu AS gpu,
    (offer_event_rows.offer).gpu_model AS gpu_model,
    (offer_event_rows.offer).gpu_memory_gb AS gpu_memory_gb,
    (offer_event_rows.offer).form_factor AS form_factor,
    (offer_event_rows.offer).gpu_count AS gpu_count,
    (offer_event_rows.offer).multi_node AS multi_node,
    (offer_event_rows.offer).market AS market,
    (offer_event_rows.offer).region AS region,
    (offer_event_rows.offer).data_center AS data_center,
    (offer_event_rows.offer).country AS country,
    (offer_event_rows.offer).price_per_hour AS price_per_hour,
    (offer_event_rows.offer).price_per_gpu_hour AS price_per_gpu_hour,
    (offer_event_rows.offer).currency AS currency,
    (offer_event_rows.offer).extras_per_hour AS extras_per_hour,
    (offer_event_rows.offer).stock AS stock,
    (offer_event_rows.offer).in_stock AS in_stock,
    (offer_event_rows.offer).interconnect_type AS interconnect_type,
    (offer_event_rows.offer).interconnect_gbps AS interconnect_gbps,
    (offer_event_rows.offer).prepaid_hours AS prepaid_hours,
    (offer_event_rows.offer).is_variable_price AS is_variable_price,
    (offer_event_rows.offer).vcpus AS vcpus,
    (offer_event_rows.offer).memory_gb AS memory_gb,
    (offer_event_rows.offer).disk_gb AS disk_gb,
    (offer_event_rows.offer).details AS details,
    offer_event_rows."time",
    offer_event_rows.event,
    offer_event_rows.previous_price_per_hour,
    offer_event_rows.previous_stock
   FROM gpuledger_private.offer_event_rows;

ALTER TABLE gpuledger.offer_events OWNER TO owner;

COMMENT ON VIEW gpuledger.offer_events IS 'Each listing, delisting, price change and stock change, found against the last known state.';

CREATE FUNCTION gpuledger.offer_events_between(since timestamp with time zone, until timestamp with time zone, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean) RETURNS SETOF gpuledger.offer_events
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select knowable(since, until);

  select (offer).*, time, event, previous_price_per_hour, previous_stock
  from offer_event_rows
  where key = any (array(
      select key from matching_offers(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node)
    ))
    and time >= since and time < until
    and is_among((offer).region, offer_events_between.regions);
$$;

ALTER FUNCTION gpuledger.offer_events_between(since timestamp with time zone, until timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.offer_events_between(since timestamp with time zone, until timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) IS 'offer_events within a window, under the shared filters.';

CREATE VIEW gpuledger.offers_now AS
 SELECT (offer_rows.offer).offer_id AS offer_id,
    (offer_rows.offer).source AS source,
    (offer_rows.offer).feed AS feed,
    (offer_rows.offer).provider AS provider,
    (offer_rows.offer).cloud_id AS cloud_id,
    (offer_rows.offer).gpu AS gpu,
    (offer_rows.offer).gpu_model AS gpu_model,
    (offer_rows.offer).gpu_memory_gb AS gpu_memory_gb,
    (offer_rows.offer).form_factor AS form_factor,
    (offer_rows.offer).gpu_count AS gpu_count,
    (offer_rows.offer).multi_node AS multi_node,
    (offer_rows.offer).market AS market,
    (offer_rows.offer).region AS region,
    (offer_rows.offer).data_center AS data_center,
    (offer_rows.offer).country AS country,
    (offer_rows.offer).price_per_hour AS price_per_hour,
    (offer_rows.offer).price_per_gpu_hour AS price_per_gpu_hour,
    (offer_rows.offer).currency AS currency,
    (offer_rows.offer).extras_per_hour AS extras_per_hour,
    (offer_rows.offer).stock AS stock,
    (offer_rows.offer).in_stock AS in_stock,
    (offer_rows.offer).interconnect_type AS interconnect_type,
    (offer_rows.offer).interconnect_gbps AS interconnect_gbps,
    (offer_rows.offer).prepaid_hours AS prepaid_hours,
    (offer_rows.offer).is_variable_price AS is_variable_price,
    (offer_rows.offer).vcpus AS vcpus,
    (offer_rows.offer).memory_gb AS memory_gb,
    (offer_rows.offer).disk_gb AS disk_gb,
    (offer_rows.offer).details AS details
   FROM gpuledger_private.offer_rows
  WHERE ((offer_rows.closed_as IS NULL) AND (offer_rows.known_until > now()));

ALTER TABLE gpuledger.offers_now OWNER TO owner;

COMMENT ON VIEW gpuledger.offers_now IS 'The offers that fresh feeds list now.';

CREATE FUNCTION gpuledger.offers_at(at timestamp with time zone, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean) RETURNS SETOF gpuledger.offers_now
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select (latest.offer).*
  from matching_offers(gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node) matching,
    lateral (
      select * from offer_rows
      where key = matching.key
        and valid_from = (select max(valid_from) from offer_spans where key = matching.key and valid_from <= at)
      offset 0
    ) latest
  where latest.known_until > at
    and at >= (select gpuledger.pruned_before())
    and is_among((latest.offer).region, offers_at.regions)
$$;

ALTER FUNCTION gpuledger.offers_at(at timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.offers_at(at timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) IS 'The offers that were listed at a time. None while nothing was known.';

CREATE FUNCTION gpuledger.outages_between(since timestamp with time zone, until timestamp with time zone, clusters text[] DEFAULT NULL::text[], gpus text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[]) RETURNS TABLE(source text, cluster_id text, cluster text, replica_id text, kind text, node_id text, node_hostname text, region text, gpu text, gpu_count integer, status text, status_reason text, details jsonb, started_at timestamp with time zone, ended_at timestamp with time zone, ended_as text, down_seconds double precision, starting_seconds double precision, unknown_seconds double precision, lost_gpu_hours double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select knowable(since, until);

  select outage.source, outage.cluster_id, first.cluster, outage.replica_id, first.kind,
    first.node_id, first.node_hostname, first.region, first.gpu, first.gpu_count, first.status,
    coalesce(first.status_reason, (
      select status_reason from replica_spans
      where key = outage.key and outage_started_at = outage.started_at and status_reason is not null
      order by valid_from
      limit 1
    )),
    first.details, outage.started_at,
    case when last.ended_at <= now() then last.ended_at end,
    case
      when last.closed_as = 'changed'
        and (select state from replica_spans where key = outage.key and valid_from = last.ended_at) = 'up'
        then 'recovered'
      when last.closed_as in ('changed', 'gone') then 'removed'
      when last.ended_at <= now() then 'unknown'
    end,
    outage.down_seconds, outage.starting_seconds, outage.unknown_seconds, outage.lost_gpu_hours
  from (
      select key, source, cluster_id, replica_id, outage_started_at as started_at,
        sum(down_seconds) as down_seconds, sum(starting_seconds) as starting_seconds,
        sum(unknown_seconds) as unknown_seconds,
        case when every(gpu_count is not null or down_seconds = 0) then sum(down_seconds * gpu_count) / 3600 end
          as lost_gpu_hours
      from replica_time(
        -- Pruning keeps an outage whole or not at all, so with no start to the window each is counted whole.
        (select case when isfinite(since) then knowable(since, until) else tstzrange(since, least(until, now())) end),
        clusters, gpus, regions, sources
      )
      where outage_started_at is not null
      group by key, source, cluster_id, replica_id, outage_started_at
      having sum(down_seconds) > 0
    ) outage,
    lateral (select * from replica_spans where key = outage.key and valid_from = outage.started_at offset 0) first,
    lateral (
      select closed_as,
        coalesce(closed_at, (select retired_at from feeds join replicas on feed_id = id where key = outage.key))
          as ended_at
      from replica_spans
      where key = outage.key and outage_started_at = outage.started_at
      order by valid_from desc
      limit 1
    ) last
  order by outage.started_at, outage.source, outage.cluster_id, outage.replica_id;
$$;

ALTER FUNCTION gpuledger.outages_between(since timestamp with time zone, until timestamp with time zone, clusters text[], gpus text[], regions text[], sources text[]) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.outages_between(since timestamp with time zone, until timestamp with time zone, clusters text[], gpus text[], regions text[], sources text[]) IS 'The outages with down time in a window. Seconds and GPU-hours count only the time inside it.';

CREATE FUNCTION gpuledger.price_history(since timestamp with time zone, until timestamp with time zone, step interval, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean, split_by text DEFAULT NULL::text) RETURNS TABLE("time" timestamp with time zone, gpu text, market text, currency text, provider text, region text, min_price_per_gpu_hour numeric, avg_best_price_per_gpu_hour numeric, avg_price_per_gpu_hour numeric, in_stock_hours double precision, observed_hours double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select bucket_edges(since, until, step), check_choice('split_by', coalesce(split_by, 'region'), '{provider,region}');

  select bucket.time, series.gpu, series.market, currency, series.provider, series.region,
    to_money(min_price),
    to_money(best_price_seconds / in_stock_seconds),
    case when in_stock_seconds > 0 then to_money(price_seconds / offer_seconds) end,
    in_stock_seconds / 3600,
    observed_seconds / 3600
  from offer_series(
      knowable(since, until), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, split_by
    ) series,
    unnest(series.currencies) as currency,
    integrate(
      series.keys, series.regions, currency, series.observed,
      (select bucket_edges(since, until, step)), date_part('epoch', step)
    ) bucket
  order by bucket.time, series.gpu, series.market, currency, series.provider, series.region;
$$;

ALTER FUNCTION gpuledger.price_history(since timestamp with time zone, until timestamp with time zone, step interval, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean, split_by text) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.price_history(since timestamp with time zone, until timestamp with time zone, step interval, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean, split_by text) IS 'Prices per GPU-hour of offers in stock, weighted by time, in buckets of one step. split_by: provider or region.';

CREATE FUNCTION gpuledger.price_summary(since timestamp with time zone, until timestamp with time zone, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean) RETURNS TABLE(gpu text, market text, currency text, in_stock boolean, best_price numeric, percent_above_usual double precision, usual_price numeric, min_price numeric, in_stock_hours double precision, observed_hours double precision, daily_best_prices numeric[])
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select bucket_edges(since, until, '1 day');

  with usual as (
    select series.gpu, series.market, currency,
      to_money(sum(best_price_seconds) / nullif(sum(in_stock_seconds), 0)) as price,
      to_money(min(min_price)) as min_price,
      sum(in_stock_seconds) / 3600 as in_stock_hours,
      sum(observed_seconds) / 3600 as observed_hours,
      array_agg(to_money(best_price_seconds / in_stock_seconds) order by time) as daily_best_prices
    from offer_series(
        knowable(since, until), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
      ) series,
      unnest(series.currencies) as currency,
      integrate(
        series.keys, series.regions, currency, series.observed,
        (select bucket_edges(since, until, '1 day')), 86400, wants_means => false
      )
    group by series.gpu, series.market, currency
  ),
  best as (
    select gpu, market, currency, min(price_per_gpu_hour) as price
    from gpuledger.offers_at(
      least(until, now()), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
    )
    where in_stock
    group by gpu, market, currency
  )
  select gpu, market, currency, present.in_stock, best.price, 100 * (best.price / nullif(usual.price, 0) - 1)::float8,
    usual.price, min_price, in_stock_hours, observed_hours, daily_best_prices
  from usual
  -- With a feed stale, the best that the others list is not the best price.
  left join (
    select * from gpuledger.stock_at(
      least(until, now()), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
    )
    where is_observed
  ) present using (gpu, market)
  left join (select *, true as in_stock from best) best using (gpu, market, currency, in_stock)
  order by gpu, market, currency;
$$;

ALTER FUNCTION gpuledger.price_summary(since timestamp with time zone, until timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.price_summary(since timestamp with time zone, until timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) IS 'The best price per GPU-hour at the end of a window, against the usual one: its mean over the window.';

CREATE FUNCTION gpuledger.reliability(since timestamp with time zone, until timestamp with time zone, per text DEFAULT 'cluster'::text, clusters text[] DEFAULT NULL::text[], gpus text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[]) RETURNS TABLE(source text, id text, name text, cluster_id text, cluster text, replicas bigint, up_hours double precision, down_hours double precision, starting_hours double precision, unknown_hours double precision, uptime_ratio double precision, outages bigint, mtbf_hours double precision, mttr_hours double precision, median_outage_hours double precision, lost_gpu_hours double precision, all_up_ratio double precision, missing_replica_hours double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select knowable(since, until), check_choice('per', per, '{replica,cluster,node,gpu,region,source}');

  with within as materialized (select knowable(since, until) as period),
  -- One row for each outage of each replica, one for the rest of its time, and one for each cluster's own time.
  parts as (
    select source,
      case when per in ('replica', 'cluster') then cluster_id end as cluster_id,
      case per
        when 'replica' then replica_id when 'cluster' then cluster_id when 'node' then coalesce(node_id, node_hostname)
        when 'gpu' then gpu when 'region' then region else source
      end as id,
      key as replica_key, outage_started_at, max(valid_from) as latest,
      (array_agg(cluster order by valid_from desc))[1] as cluster, max(node_hostname) as node_hostname,
      sum(up_seconds) as up, sum(down_seconds) as down, sum(starting_seconds) as starting,
      sum(unknown_seconds) as unknown, 0 as missing, 0 as all_up, 0 as meant_up,
      sum(down_seconds * gpu_count) as lost, every(gpu_count is not null or down_seconds = 0) as is_lost_known
    from replica_time((select period from within), clusters, gpus, regions, sources)
    group by 1, 2, 3, 4, 5
    union all
    select source,
      case when per = 'cluster' then cluster_id end,
      case per when 'cluster' then cluster_id when 'gpu' then gpu else source end,
      null, null, max(valid_from), (array_agg(cluster order by valid_from desc))[1], null, 0, 0, 0, 0,
      sum(seconds * replicas_missing),
      coalesce(sum(seconds) filter (where state = 'up'), 0),
      sum(seconds) filter (where state in ('up', 'degraded', 'down')),
      sum(seconds * replicas_missing * gpus_per_replica),
      every(gpus_per_replica is not null or replicas_missing = 0)
    from (
      select *, seconds_between(greatest(valid_from, lower(period)), least(known_until, upper(period))) as seconds
      from cluster_rows, within
      where valid_from < upper(period) and known_until > lower(period)
    ) span
    -- A replica that is not there has no node and no region.
    where per in ('cluster', 'gpu', 'source') and coalesce(cardinality(regions), 0) = 0
      and (is_among(cluster, clusters) or is_among(cluster_id, clusters))
      and (coalesce(cardinality(gpus), 0) = 0 or gpuledger.gpu_matches(gpu, gpus))
      and is_among(source, sources)
    group by 1, 2, 3
  ),
  totals as (
    select source, cluster_id, id, (array_agg(cluster order by latest desc))[1] as cluster,
      max(node_hostname) as node_hostname, count(distinct replica_key) as replicas,
      sum(up) / 3600 as up, sum(down) / 3600 as down, sum(starting) / 3600 as starting, sum(unknown) / 3600 as unknown,
      sum(missing) / 3600 as missing,
      count(*) filter (where down > 0) as outages,
      percentile_cont(0.5) within group (order by down) filter (where down > 0) / 3600 as median_outage,
      case when every(is_lost_known) then coalesce(sum(lost), 0) / 3600 end as lost,
      sum(all_up) / nullif(sum(meant_up), 0) as all_up_ratio
    from parts
    group by source, cluster_id, id
  )
  select source, id,
    case per when 'cluster' then cluster when 'node' then coalesce(node_hostname, id) else id end,
    cluster_id, case when cluster_id is not null then cluster end,
    replicas, up, down, starting, unknown, up / nullif(up + down + missing, 0),
    outages, up / nullif(outages, 0), down / nullif(outages, 0), median_outage, lost,
    case when per = 'cluster' then all_up_ratio end,
    case when per in ('cluster', 'gpu', 'source') and coalesce(cardinality(regions), 0) = 0 then missing end
  from totals
  where per = 'cluster' or replicas > 0 or missing > 0
  order by 1, 5, 2;
$$;

ALTER FUNCTION gpuledger.reliability(since timestamp with time zone, until timestamp with time zone, per text, clusters text[], gpus text[], regions text[], sources text[]) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.reliability(since timestamp with time zone, until timestamp with time zone, per text, clusters text[], gpus text[], regions text[], sources text[]) IS 'Uptime, outages and lost GPU-hours within a window, per replica, cluster, node, gpu, region or source.';

CREATE FUNCTION gpuledger.replicas_at(at timestamp with time zone) RETURNS SETOF gpuledger_private.replica
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select (latest.replica).*
  from replicas member,
    lateral (
      select * from replica_rows where key = member.key and valid_from <= at order by valid_from desc limit 1
    ) latest
  where latest.known_until > at and at >= (select gpuledger.pruned_before())
$$;

ALTER FUNCTION gpuledger.replicas_at(at timestamp with time zone) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.replicas_at(at timestamp with time zone) IS 'The replicas that were listed at a time. None while nothing was known.';

CREATE FUNCTION gpuledger.stock_at(at timestamp with time zone, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean) RETURNS TABLE(gpu text, market text, in_stock boolean, offers bigint, last_seen_at timestamp with time zone, is_observed boolean)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select gpu, market,
    case when seen.offers > 0 then true when not isempty(observed) then false end,
    case when seen.offers > 0 or not isempty(observed) then seen.offers end,
    seen.last_seen_at, not isempty(observed)
  from offer_series(
      tstzrange(at, at + interval '1 microsecond'),
      gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
    ) series,
    lateral (
      select count(*) filter (where known_until > at) as offers, max(least(known_until, at)) as last_seen_at
      from unnest(series.keys) as member (key),
        lateral (
          select known_until from offer_rows
          where key = member.key and valid_from <= at and stock <> 'unavailable'
            and is_among((offer).region, series.regions)
          order by valid_from desc
          limit 1
        ) latest
    ) seen
  where at >= (select gpuledger.pruned_before())
  order by gpu, market
$$;

ALTER FUNCTION gpuledger.stock_at(at timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.stock_at(at timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) IS 'Whether each GPU was in stock at a time. NULL when none was seen but a feed that could list it was not fresh.';

CREATE FUNCTION gpuledger.stock_by_hour(since timestamp with time zone, until timestamp with time zone, time_zone text DEFAULT 'UTC'::text, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean) RETURNS TABLE(gpu text, market text, iso_weekday integer, hour integer, in_stock_ratio double precision, observed_hours double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select knowable(since, until), now() at time zone time_zone;

  with series as materialized (
    select gpu, market, observed, in_stock(keys, series.regions, observed) as in_stock
    from offer_series(
      knowable(since, until), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
    ) series
  ),
  slots as materialized (
    select iso_weekday, hour, periods
    from generate_series(1, 7) as iso_weekday
    cross join generate_series(0, 23) as hour
    left join clock_hours(knowable(since, until), time_zone) using (iso_weekday, hour)
  )
  select gpu, market, iso_weekday, hour,
    seconds_in(in_stock * periods) / nullif(observed_seconds, 0), observed_seconds / 3600
  from series, slots, seconds_in(observed * periods) as observed_seconds
  order by gpu, market, iso_weekday, hour;
$$;

ALTER FUNCTION gpuledger.stock_by_hour(since timestamp with time zone, until timestamp with time zone, time_zone text, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.stock_by_hour(since timestamp with time zone, until timestamp with time zone, time_zone text, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) IS 'The share of observed time in stock, by weekday and hour in a time zone.';

CREATE FUNCTION gpuledger.stock_history(since timestamp with time zone, until timestamp with time zone, step interval, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean, split_by text DEFAULT NULL::text) RETURNS TABLE("time" timestamp with time zone, gpu text, market text, provider text, region text, in_stock_ratio double precision, avg_offers double precision, observed_hours double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select bucket_edges(since, until, step), check_choice('split_by', coalesce(split_by, 'region'), '{provider,region}');

  select bucket.time, series.gpu, series.market, series.provider, series.region,
    round(1e9 * in_stock_seconds / nullif(observed_seconds, 0)) / 1e9,
    round(1e9 * sign(in_stock_seconds) * abs(offer_seconds) / nullif(observed_seconds, 0)) / 1e9,
    observed_seconds / 3600
  from offer_series(
      knowable(since, until), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node, split_by
    ) series,
    integrate(
      series.keys, series.regions, null, series.observed,
      (select bucket_edges(since, until, step)), date_part('epoch', step)
    ) bucket
  order by bucket.time, series.gpu, series.market, series.provider, series.region;
$$;

ALTER FUNCTION gpuledger.stock_history(since timestamp with time zone, until timestamp with time zone, step interval, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean, split_by text) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.stock_history(since timestamp with time zone, until timestamp with time zone, step interval, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean, split_by text) IS 'The share of observed time in stock, and the mean number of offers, in buckets of one step.';

CREATE FUNCTION gpuledger.stock_summary(since timestamp with time zone, until timestamp with time zone, time_zone text DEFAULT 'UTC'::text, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean) RETURNS TABLE(gpu text, market text, in_stock boolean, offers bigint, last_seen_at timestamp with time zone, in_stock_ratio double precision, sell_outs bigint, median_window_hours double precision, best_hours_start integer, best_hours_ratio double precision, observed_hours double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select knowable(since, until), now() at time zone time_zone;

  with series as materialized (
    select gpu, market, keys, observed, in_stock(keys, series.regions, observed) as in_stock
    from offer_series(
      knowable(since, until), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
    ) series
  ),
  three_hours as materialized (
    select (hour + 24 - back) % 24 as start, union_of(periods) as periods
    from (
        select hour, union_of(periods) as periods from clock_hours(knowable(since, until), time_zone) group by hour
      ) hours,
      generate_series(0, 2) as back
    group by 1
  )
  select gpu, market, present.in_stock, present.offers, present.last_seen_at,
    seconds_in(series.in_stock) / nullif(seconds_in(observed), 0), runs.sell_outs, runs.median_hours,
    best.start, best.ratio, seconds_in(observed) / 3600
  from series
  join gpuledger.stock_at(
    least(until, now()), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
  ) present using (gpu, market)
  cross join lateral (
    select count(*) as sell_outs, percentile_cont(0.5) within group (order by hours) as median_hours
    from stock_runs(keys, series.in_stock, observed)
    where ended_as = 'sold_out'
  ) runs
  left join lateral (
    select start, seconds_in(series.in_stock * periods) / nullif(seconds_in(observed * periods), 0) as ratio
    from three_hours
    -- One day's luck is no rhythm, and what is always or never there has no best hours.
    where seconds_in(observed) >= 48 * 3600 and series.in_stock not in (observed, '{}')
    order by ratio desc nulls last, start
    limit 1
  ) best on true
  order by gpu, market;
$$;

ALTER FUNCTION gpuledger.stock_summary(since timestamp with time zone, until timestamp with time zone, time_zone text, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.stock_summary(since timestamp with time zone, until timestamp with time zone, time_zone text, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) IS 'Stock at the end of a window and over it: how often, for how long, and the best three hours of the day.';

CREATE FUNCTION gpuledger.stock_windows(since timestamp with time zone, until timestamp with time zone, gpus text[] DEFAULT NULL::text[], markets text[] DEFAULT NULL::text[], providers text[] DEFAULT NULL::text[], regions text[] DEFAULT NULL::text[], countries text[] DEFAULT NULL::text[], sources text[] DEFAULT NULL::text[], min_gpu_count integer DEFAULT NULL::integer, multi_node boolean DEFAULT NULL::boolean) RETURNS TABLE(gpu text, market text, started_at timestamp with time zone, ended_at timestamp with time zone, ended_as text, hours double precision)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'gpuledger_private', 'pg_temp'
    SET jit TO 'off'
    AS $$
  select knowable(since, until);

  select gpu, market, run.*
  from offer_series(
      knowable(since, until), gpus, markets, providers, regions, countries, sources, min_gpu_count, multi_node
    ) series,
    in_stock(keys, series.regions, observed) as in_stock,
    stock_runs(keys, in_stock, observed) run
  order by gpu, market, started_at;
$$;

ALTER FUNCTION gpuledger.stock_windows(since timestamp with time zone, until timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) OWNER TO owner;

COMMENT ON FUNCTION gpuledger.stock_windows(since timestamp with time zone, until timestamp with time zone, gpus text[], markets text[], providers text[], regions text[], countries text[], sources text[], min_gpu_count integer, multi_node boolean) IS 'Each unbroken run of stock, cut at the window''s edges. ended_at is NULL while it lasts.';

CREATE FUNCTION gpuledger_private.all_fresh(feed_ids integer[], within tstzrange) RETURNS tstzmultirange
    LANGUAGE sql STABLE
    AS $$
  select coalesce(
    (range_agg(tstzrange(fresh_since, fresh_until)) - range_agg(tstzrange(fresh_until, gap_until)))
      * multirange(within),
    '{}'
  )
  from gpuledger_private.feed_periods
  where feed_id = any (feed_ids) and fresh_since < upper(within) and gap_until > lower(within)
$$;

ALTER FUNCTION gpuledger_private.all_fresh(feed_ids integer[], within tstzrange) OWNER TO owner;

CREATE FUNCTION gpuledger_private.bucket_edges(since timestamp with time zone, until timestamp with time zone, step interval) RETURNS timestamp with time zone[]
    LANGUAGE plpgsql STABLE
    AS $$
declare
  max_buckets constant int := 200000;
  -- In seconds, because "1 day" would follow the session's daylight saving.
  width constant interval := make_interval(secs => extract(epoch from step));
begin
  perform gpuledger_private.knowable(since, until);
  if step is null or width <= interval '0' then
    raise invalid_parameter_value using message = 'step must be above zero';
  elsif extract(month from step) <> 0 or extract(year from step) <> 0 then
    raise invalid_parameter_value using message = 'step must have a fixed length: write ''30 days'', not ''1 month''';
  elsif extract(epoch from until) - extract(epoch from since) > max_buckets * extract(epoch from width) then
    raise invalid_parameter_value
      using message = format('the window has more than %s buckets: use a longer step or a shorter window', max_buckets);
  end if;
  return array(
    select generate_series(date_bin(width, since, timestamptz 'epoch'), until + width - interval '1 microsecond', width)
  );
end $$;

ALTER FUNCTION gpuledger_private.bucket_edges(since timestamp with time zone, until timestamp with time zone, step interval) OWNER TO owner;

CREATE FUNCTION gpuledger_private.check_choice(name text, value text, choices text[]) RETURNS void
    LANGUAGE plpgsql STABLE
    AS $$
begin
  if value is null or value <> all (choices) then
    raise invalid_parameter_value
      using message = format('%s is %L, but must be one of: %s', name, value, array_to_string(choices, ', '));
  end if;
end $$;

ALTER FUNCTION gpuledger_private.check_choice(name text, value text, choices text[]) OWNER TO owner;

CREATE FUNCTION gpuledger_private.clock_hours(within tstzrange, time_zone text) RETURNS TABLE(iso_weekday integer, hour integer, periods tstzmultirange)
    LANGUAGE sql STABLE
    AS $$
  select extract(isodow from start at time zone time_zone)::int, extract(hour from start at time zone time_zone)::int,
    range_agg(tstzrange(start, start + interval '15 minutes'))
  -- Every zone's offset is a multiple of 15 minutes.
  from generate_series(
    date_bin(
      '15 minutes', greatest(lower(within), (select min(fresh_since) from gpuledger_private.feed_periods)), 'epoch'
    ),
    upper(within),
    '15 minutes'
  ) as start
  where exists (select from gpuledger_private.feed_periods)
  group by 1, 2
$$;

ALTER FUNCTION gpuledger_private.clock_hours(within tstzrange, time_zone text) OWNER TO owner;

CREATE FUNCTION gpuledger_private.cut(period tstzrange, edges timestamp with time zone[]) RETURNS TABLE(bucket integer, seconds double precision)
    LANGUAGE sql STABLE
    AS $$
  select bucket, date_part('epoch', least(upper(period), edges[bucket + 1]) - greatest(lower(period), edges[bucket]))
  from (
    select generate_series(
      width_bucket(lower(period), edges), width_bucket(upper(period) - interval '1 microsecond', edges)
    )
  ) buckets (bucket)
$$;

ALTER FUNCTION gpuledger_private.cut(period tstzrange, edges timestamp with time zone[]) OWNER TO owner;

CREATE FUNCTION gpuledger_private.in_stock(keys bigint[], in_regions text[], observed tstzmultirange) RETURNS tstzmultirange
    LANGUAGE sql STABLE
    AS $$
  select coalesce(range_agg(tstzrange(since, until)), '{}')
  from gpuledger_private.stock_periods(keys, in_regions, observed)
$$;

ALTER FUNCTION gpuledger_private.in_stock(keys bigint[], in_regions text[], observed tstzmultirange) OWNER TO owner;

CREATE FUNCTION gpuledger_private.integrate(keys bigint[], in_regions text[], in_currency text, observed tstzmultirange, edges timestamp with time zone[], width double precision, wants_means boolean DEFAULT true) RETURNS TABLE("time" timestamp with time zone, observed_seconds double precision, in_stock_seconds double precision, offer_seconds double precision, price_seconds double precision, best_price_seconds double precision, min_price double precision)
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
#variable_conflict use_column
begin return query
  with periods as materialized (
    select since, until, case when in_currency is null then 0 else price end as price
    from gpuledger_private.stock_periods(keys, in_regions, observed)
    where in_currency is null or (currency = in_currency and price is not null)
  ),
  -- A price is the best while it is on offer and no lower one is.
  best as (
    select price, unnest(on_offer - gpuledger_private.union_of(on_offer) over cheaper) as period
    from (select price, range_agg(tstzrange(since, until)) as on_offer from periods group by price) prices
    window cheaper as (order by price rows between unbounded preceding and 1 preceding)
  ),
  best_by_bucket as (
    select bucket, sum(seconds) as seconds, sum(seconds * price) as price_seconds, min(price) as min_price
    from best, gpuledger_private.cut(period, edges)
    group by bucket
  ),
  observed_by_bucket as (
    select bucket, sum(seconds) as seconds
    from unnest(observed) as period, gpuledger_private.cut(period, edges)
    group by bucket
  ),
  -- A period is a step up at its start and a step down at its end, however many buckets lie between. A step counts
  -- for the rest of its own bucket, and through the running total for the whole of every later one. Periods that
  -- start and end in the same buckets are added up first.
  ends as materialized (
    select floor(since / width)::int + 1 as first_bucket, floor(until / width)::int + 1 as last_bucket,
      count(*)::float8 as offers, sum(since) as since, sum(until) as until,
      sum(price) as price, sum(price * since) as price_since, sum(price * until) as price_until
    from (
      select date_part('epoch', since - edges[1]), date_part('epoch', until - edges[1]), price
      from periods
      where wants_means
      offset 0
    ) seconds (since, until, price)
    group by 1, 2
  ),
  steps as (
    select bucket, sum(offers) as offers, sum(price) as price,
      sum(offers * bucket * width - at) as offer_seconds, sum(price * bucket * width - price_at) as price_seconds
    from (
      select first_bucket, offers, since, price, price_since from ends
      union all
      select last_bucket, -offers, -until, -price, -price_until from ends
    ) step (bucket, offers, at, price, price_at)
    group by bucket
  )
  select edges[bucket],
    coalesce(observed_by_bucket.seconds, 0),
    coalesce(best_by_bucket.seconds, 0),
    coalesce(steps.offer_seconds, 0) + width * coalesce(sum(steps.offers) over earlier, 0),
    coalesce(steps.price_seconds, 0) + width * coalesce(sum(steps.price) over earlier, 0),
    best_by_bucket.price_seconds,
    best_by_bucket.min_price
  from generate_series(1, cardinality(edges) - 1) as bucket
  left join observed_by_bucket using (bucket)
  left join best_by_bucket using (bucket)
  left join steps using (bucket)
  window earlier as (order by bucket rows between unbounded preceding and 1 preceding);
end $$;

ALTER FUNCTION gpuledger_private.integrate(keys bigint[], in_regions text[], in_currency text, observed tstzmultirange, edges timestamp with time zone[], width double precision, wants_means boolean) OWNER TO owner;

CREATE FUNCTION gpuledger_private.is_among(value text, names text[]) RETURNS boolean
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((COALESCE(cardinality(names), 0) = 0) OR (lower(value) = ANY ((lower((names)::text))::text[])));

ALTER FUNCTION gpuledger_private.is_among(value text, names text[]) OWNER TO owner;

CREATE FUNCTION gpuledger_private.knowable(since timestamp with time zone, until timestamp with time zone) RETURNS tstzrange
    LANGUAGE plpgsql STABLE
    AS $$
begin
  if since is null or until is null then
    raise invalid_parameter_value using message = 'since and until must not be NULL';
  elsif since > until then
    raise invalid_parameter_value
      using message = format('the window is reversed: since (%s) is after until (%s)', since, until);
  end if;
  return tstzrange(since, until) * tstzrange(gpuledger.pruned_before(), now());
end $$;

ALTER FUNCTION gpuledger_private.knowable(since timestamp with time zone, until timestamp with time zone) OWNER TO owner;

CREATE FUNCTION gpuledger_private.matching_offers(gpus text[], markets text[], providers text[], in_regions text[], countries text[], sources text[], min_gpu_count integer, is_multi_node boolean) RETURNS SETOF gpuledger_private.offers
    LANGUAGE sql STABLE
    AS $$
  select offer.*
  from gpuledger_private.offers offer
  join gpuledger_private.feeds feed on feed.id = offer.feed_id
  where (
      coalesce(cardinality(gpus), 0) = 0
      or offer.gpu in (
        -- "offset 0" keeps the test on the few labels rather than on every offer.
        select gpu from (select distinct gpu from gpuledger_private.offers offset 0) labels
        where gpuledger.gpu_matches(gpu, gpus)
      )
    )
    and (
      coalesce(cardinality(in_regions), 0) = 0
      or exists (select from unnest(offer.regions) as region where gpuledger_private.is_among(region, in_regions))
    )
    and gpuledger_private.is_among(offer.market, markets)
    and gpuledger_private.is_among(offer.provider, providers)
    and gpuledger_private.is_among(offer.country, countries)
    and gpuledger_private.is_among(feed.source, sources)
    and offer.gpu_count >= coalesce(min_gpu_count, 0)
    and offer.multi_node = coalesce(is_multi_node, offer.multi_node)
$$;

ALTER FUNCTION gpuledger_private.matching_offers(gpus text[], markets text[], providers text[], in_regions text[], countries text[], sources text[], min_gpu_count integer, is_multi_node boolean) OWNER TO owner;

CREATE FUNCTION gpuledger_private.observed(keys bigint[], in_regions text[], fresh tstzmultirange) RETURNS tstzmultirange
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
declare
  lapsed constant tstzmultirange := fresh * (
    select range_agg(tstzrange(valid_to, greatest(valid_to, coalesce(closed_at, feed.retired_at, 'infinity'))))
    from gpuledger_private.offer_spans
    join gpuledger_private.offers offer using (key)
    join gpuledger_private.feeds feed on feed.id = offer.feed_id
    where key = any (keys) and valid_to < coalesce(closed_at, 'infinity')
      and valid_to < upper(fresh) and coalesce(closed_at, 'infinity') > lower(fresh)
  );
begin
  if lapsed is null or isempty(lapsed) then
    return fresh;
  end if;
  return fresh - (lapsed - gpuledger_private.in_stock(keys, in_regions, lapsed));
end $$;

ALTER FUNCTION gpuledger_private.observed(keys bigint[], in_regions text[], fresh tstzmultirange) OWNER TO owner;

CREATE FUNCTION gpuledger_private.offer_series(within tstzrange, gpus text[], markets text[], providers text[], in_regions text[], countries text[], sources text[], min_gpu_count integer, is_multi_node boolean, split_by text DEFAULT NULL::text) RETURNS TABLE(gpu text, market text, provider text, region text, keys bigint[], regions text[], currencies text[], observed tstzmultirange)
    LANGUAGE sql STABLE
    AS $$
  select offer.gpu, offer.market, split.provider, nullif(split.region, ''),
    array_agg(distinct offer.key),
    case when split_by = 'region' then array[split.region] else in_regions end,
    array_remove(array_agg(distinct currency), ''),
    gpuledger_private.observed(
      array_agg(distinct offer.key),
      case when split_by = 'region' then array[split.region] else in_regions end,
      gpuledger_private.all_fresh(array_agg(distinct offer.feed_id), within)
    )
  from gpuledger_private.matching_offers(
      gpus, markets, providers, in_regions, countries, sources, min_gpu_count, is_multi_node
    ) offer,
    lateral (select unnest(offer.currencies)) currencies (currency),
    lateral (
      select case when split_by = 'provider' then offer.provider end,
        unnest(case when split_by = 'region' then offer.regions else '{null}' end)
    ) split (provider, region)
  where offer.gpu is not null and (split.region is null or gpuledger_private.is_among(split.region, in_regions))
  group by offer.gpu, offer.market, split.provider, split.region
$$;

ALTER FUNCTION gpuledger_private.offer_series(within tstzrange, gpus text[], markets text[], providers text[], in_regions text[], countries text[], sources text[], min_gpu_count integer, is_multi_node boolean, split_by text) OWNER TO owner;

CREATE FUNCTION gpuledger_private.replica_time(within tstzrange, in_clusters text[], gpus text[], regions text[], sources text[]) RETURNS TABLE(key bigint, valid_from timestamp with time zone, outage_started_at timestamp with time zone, source text, cluster_id text, cluster text, replica_id text, node_id text, node_hostname text, region text, gpu text, gpu_count integer, up_seconds double precision, down_seconds double precision, starting_seconds double precision, unknown_seconds double precision)
    LANGUAGE sql STABLE
    AS $$
  select key, valid_from, outage_started_at, source, cluster_id, cluster, replica_id, node_id, node_hostname,
    region, gpu, gpu_count,
    case when state = 'up' then known_seconds else 0 end,
    case when state = 'down' then known_seconds else 0 end,
    case when state = 'starting' then known_seconds else 0 end,
    case when state = 'unknown' then known_seconds else 0 end + unseen_seconds
  from (
    select span.*
    from gpuledger_private.replicas member,
      lateral (
        select *,
          gpuledger_private.seconds_between(greatest(valid_from, lower(within)), least(known_until, upper(within)))
            as known_seconds,
          gpuledger_private.seconds_between(greatest(known_until, lower(within)), least(unknown_until, upper(within)))
            as unseen_seconds
        from gpuledger_private.replica_rows
        where key = member.key and valid_from < upper(within) and unknown_until > lower(within)
          and valid_from >= coalesce(
            (
              select max(valid_from) from gpuledger_private.replica_spans
              where key = member.key and valid_from <= lower(within)
            ),
            lower(within)
          )
        offset 0
      ) span
  ) span
  where (gpuledger_private.is_among(cluster, in_clusters) or gpuledger_private.is_among(cluster_id, in_clusters))
    and (coalesce(cardinality(gpus), 0) = 0 or gpuledger.gpu_matches(gpu, gpus))
    and gpuledger_private.is_among(region, regions)
    and gpuledger_private.is_among(source, sources)
$$;

ALTER FUNCTION gpuledger_private.replica_time(within tstzrange, in_clusters text[], gpus text[], regions text[], sources text[]) OWNER TO owner;

CREATE FUNCTION gpuledger_private.seconds_between(since timestamp with time zone, until timestamp with time zone) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN date_part('epoch'::text, (GREATEST(until, since) - since));

ALTER FUNCTION gpuledger_private.seconds_between(since timestamp with time zone, until timestamp with time zone) OWNER TO owner;

CREATE FUNCTION gpuledger_private.seconds_in(periods tstzmultirange) RETURNS double precision
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (SELECT COALESCE(date_part('epoch'::text, sum((upper(period.period) - lower(period.period)))), (0)::double precision) AS "coalesce" FROM unnest(seconds_in.periods) period(period));

ALTER FUNCTION gpuledger_private.seconds_in(periods tstzmultirange) OWNER TO owner;

CREATE FUNCTION gpuledger_private.stock_periods(keys bigint[], in_regions text[], observed tstzmultirange) RETURNS TABLE(since timestamp with time zone, until timestamp with time zone, price double precision, currency text)
    LANGUAGE sql STABLE
    AS $$
  with span as materialized (
    select span.*
    from (
        select offer.key, offer.gpu_count, cardinality(offer.regions) > 1 as has_moved, feed.fresh_until,
          coalesce(
            (
              select max(valid_from) from gpuledger_private.offer_spans
              where key = offer.key and valid_from <= lower(observed)
            ),
            lower(observed)
          ) as first_from
        from gpuledger_private.offers offer
        join gpuledger_private.feeds feed on feed.id = offer.feed_id
        where offer.key = any (keys)
        offset 0
      ) offer,
      -- "offset 0" holds the planner to one index range for each offer, whose cost does not grow with history.
      lateral (
        select valid_from as since, least(valid_to, offer.fresh_until) as until,
          observed @> tstzrange(valid_from, least(valid_to, offer.fresh_until)) as is_whole,
          price_per_hour::float8 / offer.gpu_count as price, currency
        from gpuledger_private.offer_spans
        where key = offer.key and valid_from >= offer.first_from and valid_from < upper(observed)
          and stock <> 'unavailable'
          and (not offer.has_moved or gpuledger_private.is_among(
            (select coalesce(region, '') from gpuledger_private.offer_terms where key = terms_key), in_regions
          ))
        offset 0
      ) span
  )
  -- Nearly every span is observed whole, and cutting one costs more the more gaps there are.
  select since, until, price, currency from span where is_whole
  union all
  select lower(piece), upper(piece), price, currency
  from span, unnest(observed * multirange(tstzrange(since, until))) as piece
  where not is_whole
$$;

ALTER FUNCTION gpuledger_private.stock_periods(keys bigint[], in_regions text[], observed tstzmultirange) OWNER TO owner;

CREATE FUNCTION gpuledger_private.stock_runs(keys bigint[], in_stock tstzmultirange, observed tstzmultirange) RETURNS TABLE(started_at timestamp with time zone, ended_at timestamp with time zone, ended_as text, hours double precision)
    LANGUAGE sql STABLE
    AS $$
  select lower(run), nullif(upper(run), now()),
    case
      when observed @> upper(run) and upper(run) not in (
        select fresh_until from gpuledger_private.feed_periods
        where gap_until = fresh_until and feed_id in (select feed_id from gpuledger_private.offers where key = any (keys))
      ) then 'sold_out'
      when upper(run) < now() then 'unknown'
    end,
    gpuledger_private.seconds_between(lower(run), upper(run)) / 3600
  from unnest(in_stock) as run
$$;

ALTER FUNCTION gpuledger_private.stock_runs(keys bigint[], in_stock tstzmultirange, observed tstzmultirange) OWNER TO owner;

CREATE FUNCTION gpuledger_private.to_money(price double precision) RETURNS numeric
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (((((price * ('1000000'::numeric)::double precision) + (0.00001)::double precision))::bigint)::numeric * 0.000001);

ALTER FUNCTION gpuledger_private.to_money(price double precision) OWNER TO owner;

CREATE FUNCTION gpuledger_private.write_changes(rows jsonb) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    SET search_path TO 'gpuledger_private', 'pg_temp'
    AS $$
declare
  saved constant feeds := jsonb_populate_record(null::feeds, rows -> 'feed');
begin
  update feeds
  set version = version + 1, last_snapshot_at = saved.last_snapshot_at, retired_at = saved.retired_at,
    fresh_since = saved.fresh_since, fresh_until = saved.fresh_until
  where id = saved.id and version = saved.version;
  if not found then
    return false;
  end if;

  insert into polls select * from jsonb_populate_recordset(null::polls, rows -> 'polls');
  update coverage set gap_until = greatest(fresh_until, saved.fresh_since)
  where feed_id = saved.id and gap_until = 'infinity';
  insert into coverage select * from jsonb_populate_recordset(null::coverage, rows -> 'coverage');

  if saved.kind = 'offers' then
    insert into offers select * from jsonb_populate_recordset(null::offers, rows -> 'offers')
    on conflict (key) do update
    set regions = array(select distinct unnest(offers.regions || excluded.regions)),
      currencies = array(select distinct unnest(offers.currencies || excluded.currencies))
    where not (offers.regions @> excluded.regions and offers.currencies @> excluded.currencies);

    -- In key order, as feeds share terms and two of them could otherwise deadlock.
    insert into offer_terms
    select key, region, extras_per_hour, interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price,
      vcpus, memory_gb, disk_gb, (details #>> '{}')::jsonb
    from jsonb_populate_recordset(null::offer_terms, rows -> 'offer_terms')
    order by key
    on conflict do nothing;

    update offer_spans span set valid_to = ended.valid_to, closed_at = ended.closed_at, closed_as = ended.closed_as
    from jsonb_populate_recordset(null::offer_spans, rows #> '{offer_spans,ended}') ended
    where (span.key, span.valid_from) = (ended.key, ended.valid_from);
    insert into offer_spans select * from jsonb_populate_recordset(null::offer_spans, rows #> '{offer_spans,begun}');
  else
    insert into clusters
    select key, saved.id, cluster_id from jsonb_populate_recordset(null::clusters, rows #> '{cluster_spans,begun}')
    on conflict do nothing;

    update cluster_spans span set valid_to = ended.valid_to, closed_at = ended.closed_at, closed_as = ended.closed_as
    from jsonb_populate_recordset(null::cluster_spans, rows #> '{cluster_spans,ended}') ended
    where (span.key, span.valid_from) = (ended.key, ended.valid_from);
    insert into cluster_spans
    select * from jsonb_populate_recordset(null::cluster_spans, rows #> '{cluster_spans,begun}');

    insert into replicas
    select key, saved.id, cluster_id, replica_id
    from jsonb_populate_recordset(null::replicas, rows #> '{replica_spans,begun}')
    on conflict do nothing;

    update replica_spans span set valid_to = ended.valid_to, closed_at = ended.closed_at, closed_as = ended.closed_as
    from jsonb_populate_recordset(null::replica_spans, rows #> '{replica_spans,ended}') ended
    where (span.key, span.valid_from) = (ended.key, ended.valid_from);
    insert into replica_spans
    select * from jsonb_populate_recordset(null::replica_spans, rows #> '{replica_spans,begun}');

    insert into replica_gauges select * from jsonb_populate_recordset(null::replica_gauges, rows -> 'replica_gauges')
    on conflict (key) do update
    set failed_health_checks = excluded.failed_health_checks, last_health_check_at = excluded.last_health_check_at,
      disk_used_bytes = excluded.disk_used_bytes, disk_total_bytes = excluded.disk_total_bytes,
      disk_sampled_at = excluded.disk_sampled_at;
    insert into disk_samples select * from jsonb_populate_recordset(null::disk_samples, rows -> 'disk_samples');
  end if;
  return true;
end $$;

ALTER FUNCTION gpuledger_private.write_changes(rows jsonb) OWNER TO owner;

CREATE FUNCTION public.replicas_down(at timestamp with time zone) RETURNS bigint
    LANGUAGE sql
    RETURN (SELECT count(*) AS count FROM gpuledger.replicas_at(replicas_down.at) replicas_at(source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count, state, state_since, outage_started_at, status, status_reason, details) WHERE (replicas_at.state = 'down'::text));

ALTER FUNCTION public.replicas_down(at timestamp with time zone) OWNER TO owner;

CREATE AGGREGATE gpuledger_private.union_of(tstzmultirange) (
    SFUNC = multirange_union,
    STYPE = tstzmultirange,
    INITCOND = '{}'
);

ALTER AGGREGATE gpuledger_private.union_of(tstzmultirange) OWNER TO owner;

CREATE TABLE gpuledger_private.alerts (
    rule text NOT NULL,
    subject text NOT NULL,
    fired_at timestamp with time zone NOT NULL,
    condition text NOT NULL,
    name text NOT NULL,
    text text NOT NULL,
    ended_at timestamp with time zone,
    ended_as text
);

ALTER TABLE gpuledger_private.alerts OWNER TO owner;

CREATE VIEW gpuledger.alert_history AS
 SELECT alerts.rule,
    alerts.condition,
    alerts.name AS subject,
    alerts.text,
    alerts.fired_at,
    alerts.ended_at,
    alerts.ended_as
   FROM gpuledger_private.alerts;

ALTER TABLE gpuledger.alert_history OWNER TO owner;

COMMENT ON VIEW gpuledger.alert_history IS 'Each time that a rule fired for a subject. ended_at is NULL while it is firing.';

CREATE TABLE gpuledger_private.outbox (
    "position" bigint NOT NULL,
    channel text NOT NULL,
    message jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    next_attempt_at timestamp with time zone DEFAULT now() NOT NULL,
    last_error text,
    delivered_at timestamp with time zone
);

ALTER TABLE gpuledger_private.outbox OWNER TO owner;

CREATE VIEW gpuledger.channel_status AS
 SELECT outbox.channel,
    count(*) FILTER (WHERE (outbox.delivered_at IS NULL)) AS waiting,
    min(outbox.created_at) FILTER (WHERE (outbox.delivered_at IS NULL)) AS oldest_waiting_at,
    max(outbox.delivered_at) AS last_delivered_at,
    max(outbox.last_error) FILTER (WHERE (outbox.delivered_at IS NULL)) AS last_error
   FROM gpuledger_private.outbox
  GROUP BY outbox.channel;

ALTER TABLE gpuledger.channel_status OWNER TO owner;

COMMENT ON VIEW gpuledger.channel_status IS 'The messages waiting for each channel, and why the first has not gone.';

CREATE TABLE gpuledger_private.cluster_spans (
    key bigint NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    closed_at timestamp with time zone,
    closed_as gpuledger_private.closing,
    state_digest bigint NOT NULL,
    state_since timestamp with time zone NOT NULL,
    cluster text NOT NULL,
    status text,
    status_reason text,
    gpu text,
    details jsonb NOT NULL,
    state gpuledger_private.cluster_state NOT NULL,
    gpus_per_replica integer,
    replicas_wanted integer,
    replicas_up integer,
    replicas_missing integer NOT NULL,
    has_been_up boolean NOT NULL,
    restarted_at timestamp with time zone,
    CONSTRAINT cluster_spans_closes_whole CHECK ((((closed_as IS NULL) AND (closed_at IS NULL)) OR (num_nulls(closed_as, closed_at, valid_to) = 0))),
    CONSTRAINT cluster_spans_runs_forward CHECK (((valid_from < valid_to) AND (valid_to <= closed_at)))
);

ALTER TABLE gpuledger_private.cluster_spans OWNER TO owner;

CREATE TABLE gpuledger_private.clusters (
    key bigint NOT NULL,
    feed_id integer NOT NULL,
    cluster_id text NOT NULL
);

ALTER TABLE gpuledger_private.clusters OWNER TO owner;

CREATE VIEW gpuledger_private.cluster_rows AS
 SELECT span.key,
    span.valid_from,
    span.valid_to,
    span.closed_at,
    span.closed_as,
    span.state_digest,
    span.state_since,
    span.cluster,
    span.status,
    span.status_reason,
    span.gpu,
    span.details,
    span.state,
    span.gpus_per_replica,
    span.replicas_wanted,
    span.replicas_up,
    span.replicas_missing,
    span.has_been_up,
    span.restarted_at,
    feed.source,
    cluster.cluster_id,
    LEAST(span.valid_to, feed.fresh_until) AS known_until,
    COALESCE(span.closed_at, feed.retired_at, 'infinity'::timestamp with time zone) AS unknown_until
   FROM ((gpuledger_private.cluster_spans span
     JOIN gpuledger_private.clusters cluster ON ((cluster.key = span.key)))
     JOIN gpuledger_private.feeds feed ON ((feed.id = cluster.feed_id)));

ALTER TABLE gpuledger_private.cluster_rows OWNER TO owner;

CREATE VIEW gpuledger.cluster_history AS
 SELECT cluster_rows.source,
    cluster_rows.cluster_id,
    cluster_rows.cluster,
    (cluster_rows.state)::text AS state,
    cluster_rows.state_since,
    cluster_rows.status,
    cluster_rows.status_reason,
    cluster_rows.gpu,
    cluster_rows.gpus_per_replica,
    cluster_rows.replicas_wanted,
    cluster_rows.replicas_up,
    cluster_rows.replicas_missing,
    cluster_rows.details,
    cluster_rows.valid_from,
        CASE
            WHEN (cluster_rows.known_until <= now()) THEN cluster_rows.known_until
            ELSE NULL::timestamp with time zone
        END AS valid_to
   FROM gpuledger_private.cluster_rows;

ALTER TABLE gpuledger.cluster_history OWNER TO owner;

COMMENT ON VIEW gpuledger.cluster_history IS 'Each period [valid_from, valid_to) in which a cluster was seen in one state. valid_to is NULL while it lasts.';

CREATE VIEW gpuledger.clusters_now AS
 SELECT cluster_rows.source,
    cluster_rows.cluster_id,
    cluster_rows.cluster,
    (cluster_rows.state)::text AS state,
    cluster_rows.state_since,
    cluster_rows.status,
    cluster_rows.status_reason,
    cluster_rows.gpu,
    cluster_rows.gpus_per_replica,
    cluster_rows.replicas_wanted,
    cluster_rows.replicas_up,
    cluster_rows.replicas_missing,
    cluster_rows.details
   FROM gpuledger_private.cluster_rows
  WHERE ((cluster_rows.closed_as IS NULL) AND (cluster_rows.known_until > now()));

ALTER TABLE gpuledger.clusters_now OWNER TO owner;

COMMENT ON VIEW gpuledger.clusters_now IS 'The clusters whose state is known now.';

CREATE TABLE gpuledger_private.disk_samples (
    key bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    used_bytes bigint NOT NULL,
    total_bytes bigint
);

ALTER TABLE gpuledger_private.disk_samples OWNER TO owner;

CREATE TABLE gpuledger_private.replica_spans (
    key bigint NOT NULL,
    valid_from timestamp with time zone NOT NULL,
    valid_to timestamp with time zone,
    closed_at timestamp with time zone,
    closed_as gpuledger_private.closing,
    state_digest bigint NOT NULL,
    state_since timestamp with time zone NOT NULL,
    cluster text NOT NULL,
    status text,
    status_reason text,
    gpu text,
    details jsonb NOT NULL,
    state gpuledger_private.replica_state NOT NULL,
    kind text,
    node_id text,
    node_hostname text,
    region text,
    gpu_count integer,
    created_at timestamp with time zone,
    grace_until timestamp with time zone,
    outage_started_at timestamp with time zone,
    CONSTRAINT replica_spans_closes_whole CHECK ((((closed_as IS NULL) AND (closed_at IS NULL)) OR (num_nulls(closed_as, closed_at, valid_to) = 0))),
    CONSTRAINT replica_spans_runs_forward CHECK (((valid_from < valid_to) AND (valid_to <= closed_at)))
);

ALTER TABLE gpuledger_private.replica_spans OWNER TO owner;

CREATE TABLE gpuledger_private.replicas (
    key bigint NOT NULL,
    feed_id integer NOT NULL,
    cluster_id text NOT NULL,
    replica_id text NOT NULL
);

ALTER TABLE gpuledger_private.replicas OWNER TO owner;

CREATE VIEW gpuledger.disk_usage AS
 SELECT sample."time",
    replica.source,
    replica.cluster_id,
    replica.cluster,
    replica.replica_id,
    sample.used_bytes,
    sample.total_bytes
   FROM (( SELECT member.key,
            feed.source,
            member.cluster_id,
            member.replica_id,
            ( SELECT replica_spans.cluster
                   FROM gpuledger_private.replica_spans
                  WHERE (replica_spans.key = member.key)
                  ORDER BY replica_spans.valid_from DESC
                 LIMIT 1) AS cluster
           FROM (gpuledger_private.replicas member
             JOIN gpuledger_private.feeds feed ON ((feed.id = member.feed_id)))
         OFFSET 0) replica
     JOIN gpuledger_private.disk_samples sample ON ((sample.key = replica.key)));

ALTER TABLE gpuledger.disk_usage OWNER TO owner;

COMMENT ON VIEW gpuledger.disk_usage IS 'Each replica''s disk use, sampled every 15 minutes at most.';

CREATE TABLE gpuledger_private.coverage (
    feed_id integer NOT NULL,
    fresh_since timestamp with time zone NOT NULL,
    fresh_until timestamp with time zone NOT NULL,
    gap_until timestamp with time zone NOT NULL,
    CONSTRAINT coverage_runs_forward CHECK (((fresh_since <= fresh_until) AND (fresh_until <= gap_until)))
);

ALTER TABLE gpuledger_private.coverage OWNER TO owner;

CREATE VIEW gpuledger_private.feed_periods AS
 SELECT coverage.feed_id,
    coverage.fresh_since,
    coverage.fresh_until,
    coverage.gap_until
   FROM gpuledger_private.coverage
UNION ALL
 SELECT feeds.id AS feed_id,
    feeds.fresh_since,
    feeds.fresh_until,
    COALESCE(feeds.retired_at, 'infinity'::timestamp with time zone) AS gap_until
   FROM gpuledger_private.feeds
  WHERE (feeds.fresh_since IS NOT NULL);

ALTER TABLE gpuledger_private.feed_periods OWNER TO owner;

CREATE VIEW gpuledger.feed_coverage AS
 SELECT feed.source,
    feed.feed,
    period.fresh_since AS started_at,
        CASE
            WHEN (period.fresh_until <= now()) THEN period.fresh_until
            ELSE NULL::timestamp with time zone
        END AS ended_at
   FROM (gpuledger_private.feed_periods period
     JOIN gpuledger_private.feeds feed ON ((feed.id = period.feed_id)))
  WHERE (period.fresh_since < period.fresh_until);

ALTER TABLE gpuledger.feed_coverage OWNER TO owner;

COMMENT ON VIEW gpuledger.feed_coverage IS 'When a feed was fresh without a break. ended_at is NULL while that lasts.';

CREATE VIEW gpuledger.feed_gaps AS
 SELECT feed.source,
    feed.feed,
    period.fresh_until AS started_at,
    NULLIF(period.gap_until, 'infinity'::timestamp with time zone) AS ended_at
   FROM (gpuledger_private.feed_periods period
     JOIN gpuledger_private.feeds feed ON ((feed.id = period.feed_id)))
  WHERE (period.fresh_until < LEAST(period.gap_until, now()));

ALTER TABLE gpuledger.feed_gaps OWNER TO owner;

COMMENT ON VIEW gpuledger.feed_gaps IS 'When a feed in service knew nothing. ended_at is NULL while that lasts.';

CREATE TABLE gpuledger_private.polls (
    started_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone NOT NULL,
    feed_id integer NOT NULL,
    outcome gpuledger_private.outcome NOT NULL,
    requests integer NOT NULL,
    items integer,
    rejected integer,
    changes integer NOT NULL,
    error_kind text,
    error text,
    checksum bigint,
    CONSTRAINT polls_say_why CHECK (((outcome = 'ok'::gpuledger_private.outcome) = (error IS NULL)))
);

ALTER TABLE gpuledger_private.polls OWNER TO owner;

CREATE VIEW gpuledger.feed_status AS
 SELECT feed.source,
    feed.feed,
    (feed.kind)::text AS kind,
    feed.last_snapshot_at AS last_success_at,
    COALESCE((feed.fresh_until > now()), false) AS is_fresh,
    feed.fresh_until,
    ( SELECT count(*) AS count
           FROM gpuledger_private.polls
          WHERE ((polls.feed_id = feed.id) AND (polls.started_at > COALESCE(feed.last_snapshot_at, '-infinity'::timestamp with time zone)) AND (polls.error_kind <> 'interrupted'::text))) AS consecutive_failures,
    latest.started_at AS last_poll_at,
    (latest.outcome)::text AS last_outcome,
    latest.error AS last_error
   FROM (gpuledger_private.feeds feed
     LEFT JOIN LATERAL ( SELECT polls.started_at,
            polls.finished_at,
            polls.feed_id,
            polls.outcome,
            polls.requests,
            polls.items,
            polls.rejected,
            polls.changes,
            polls.error_kind,
            polls.error,
            polls.checksum
           FROM gpuledger_private.polls
          WHERE (polls.feed_id = feed.id)
          ORDER BY polls.started_at DESC
         LIMIT 1) latest ON (true))
  WHERE feed.in_service;

ALTER TABLE gpuledger.feed_status OWNER TO owner;

COMMENT ON VIEW gpuledger.feed_status IS 'How each feed in service is doing now.';

CREATE VIEW gpuledger.feeds AS
 SELECT feeds.source,
    feeds.feed,
    (feeds.kind)::text AS kind,
    (feeds.origin)::text AS origin,
    (feeds.scope)::jsonb AS scope,
    feeds.in_service,
    feeds.last_snapshot_at,
        CASE
            WHEN (NOT feeds.in_service) THEN feeds.retired_at
            ELSE NULL::timestamp with time zone
        END AS retired_at
   FROM gpuledger_private.feeds;

ALTER TABLE gpuledger.feeds OWNER TO owner;

COMMENT ON VIEW gpuledger.feeds IS 'Every feed that the ledger has had, the retired and the imported too.';

CREATE VIEW gpuledger.filter_values AS
 SELECT 'offers'::text AS kind,
    value.filter,
    value.name
   FROM ( SELECT DISTINCT offers.gpu,
            offers.market,
            offers.provider,
            unnest(offers.regions) AS region,
            offers.country,
            unnest(offers.currencies) AS currency
           FROM gpuledger_private.offers) offer,
    LATERAL ( VALUES ('gpus'::text,offer.gpu), ('markets'::text,offer.market), ('providers'::text,offer.provider), ('regions'::text,offer.region), ('countries'::text,offer.country), ('currencies'::text,offer.currency)) value(filter, name)
  WHERE (value.name <> ''::text)
UNION
 SELECT 'clusters'::text AS kind,
    value.filter,
    value.name
   FROM ( SELECT DISTINCT replica_spans.cluster,
            replicas.cluster_id,
            replica_spans.gpu,
            replica_spans.region
           FROM (gpuledger_private.replica_spans
             JOIN gpuledger_private.replicas USING (key))
        UNION
         SELECT cluster_spans.cluster,
            clusters.cluster_id,
            cluster_spans.gpu,
            NULL::text
           FROM (gpuledger_private.cluster_spans
             JOIN gpuledger_private.clusters USING (key))) span,
    LATERAL ( VALUES ('clusters'::text,span.cluster), ('cluster_ids'::text,span.cluster_id), ('gpus'::text,span.gpu), ('regions'::text,span.region)) value(filter, name)
  WHERE (value.name IS NOT NULL)
UNION
 SELECT (feeds.kind)::text AS kind,
    'sources'::text AS filter,
    feeds.source AS name
   FROM gpuledger_private.feeds;

ALTER TABLE gpuledger.filter_values OWNER TO owner;

COMMENT ON VIEW gpuledger.filter_values IS 'Every name that each shared filter can match, for offers and for clusters.';

CREATE VIEW gpuledger_private.replica_rows AS
 SELECT span.key,
    span.valid_from,
    span.valid_to,
    span.closed_at,
    span.closed_as,
    span.state_digest,
    span.state_since,
    span.cluster,
    span.status,
    span.status_reason,
    span.gpu,
    span.details,
    span.state,
    span.kind,
    span.node_id,
    span.node_hostname,
    span.region,
    span.gpu_count,
    span.created_at,
    span.grace_until,
    span.outage_started_at,
    feed.source,
    replica.cluster_id,
    replica.replica_id,
    LEAST(span.valid_to, feed.fresh_until) AS known_until,
    COALESCE(span.closed_at, feed.retired_at, 'infinity'::timestamp with time zone) AS unknown_until,
    ROW(feed.source, replica.cluster_id, span.cluster, replica.replica_id, span.kind, span.node_id, span.node_hostname, span.region, span.gpu, span.gpu_count, (span.state)::text, span.state_since, span.outage_started_at, span.status, span.status_reason, span.details)::gpuledger_private.replica AS replica
   FROM ((gpuledger_private.replica_spans span
     JOIN gpuledger_private.replicas replica ON ((replica.key = span.key)))
     JOIN gpuledger_private.feeds feed ON ((feed.id = replica.feed_id)));

ALTER TABLE gpuledger_private.replica_rows OWNER TO owner;

CREATE VIEW gpuledger.replica_history AS
 SELECT (replica_rows.replica).source AS source,
    (replica_rows.replica).cluster_id AS cluster_id,
    (replica_rows.replica).cluster AS cluster,
    (replica_rows.replica).replica_id AS replica_id,
    (replica_rows.replica).kind AS kind,
    (replica_rows.replica).node_id AS node_id,
    (replica_rows.replica).node_hostname AS node_hostname,
    (replica_rows.replica).region AS region,
    (replica_rows.replica).gpu AS gpu,
    (replica_rows.replica).gpu_count AS gpu_count,
    (replica_rows.replica).state AS state,
    (replica_rows.replica).state_since AS state_since,
    (replica_rows.replica).outage_started_at AS outage_started_at,
    (replica_rows.replica).status AS status,
    (replica_rows.replica).status_reason AS status_reason,
    (replica_rows.replica).details AS details,
    replica_rows.valid_from,
        CASE
            WHEN (replica_rows.known_until <= now()) THEN replica_rows.known_until
            ELSE NULL::timestamp with time zone
        END AS valid_to
   FROM gpuledger_private.replica_rows;

ALTER TABLE gpuledger.replica_history OWNER TO owner;

COMMENT ON VIEW gpuledger.replica_history IS 'Each period [valid_from, valid_to) in which a replica was seen in one state. valid_to is NULL while it lasts.';

CREATE VIEW gpuledger.my_replicas AS
 SELECT replica_history.source,
    replica_history.cluster_id,
    replica_history.cluster,
    replica_history.replica_id,
    replica_history.kind,
    replica_history.node_id,
    replica_history.node_hostname,
    replica_history.region,
    replica_history.gpu,
    replica_history.gpu_count,
    replica_history.state,
    replica_history.state_since,
    replica_history.outage_started_at,
    replica_history.status,
    replica_history.status_reason,
    replica_history.details,
    replica_history.valid_from,
    replica_history.valid_to
   FROM gpuledger.replica_history;

ALTER TABLE gpuledger.my_replicas OWNER TO owner;

CREATE VIEW gpuledger.offer_history AS
 SELECT (offer_rows.offer).offer_id AS offer_id,
    (offer_rows.offer).source AS source,
    (offer_rows.offer).feed AS feed,
    (offer_rows.offer).provider AS provider,
    (offer_rows.offer).cloud_id AS cloud_id,
    (offer_rows.offer).gpu AS gpu,
    (offer_rows.offer).gpu_model AS gpu_model,
    (offer_rows.offer).gpu_memory_gb AS gpu_memory_gb,
    (offer_rows.offer).form_factor AS form_factor,
    (offer_rows.offer).gpu_count AS gpu_count,
    (offer_rows.offer).multi_node AS multi_node,
    (offer_rows.offer).market AS market,
    (offer_rows.offer).region AS region,
    (offer_rows.offer).data_center AS data_center,
    (offer_rows.offer).country AS country,
    (offer_rows.offer).price_per_hour AS price_per_hour,
    (offer_rows.offer).price_per_gpu_hour AS price_per_gpu_hour,
    (offer_rows.offer).currency AS currency,
    (offer_rows.offer).extras_per_hour AS extras_per_hour,
    (offer_rows.offer).stock AS stock,
    (offer_rows.offer).in_stock AS in_stock,
    (offer_rows.offer).interconnect_type AS interconnect_type,
    (offer_rows.offer).interconnect_gbps AS interconnect_gbps,
    (offer_rows.offer).prepaid_hours AS prepaid_hours,
    (offer_rows.offer).is_variable_price AS is_variable_price,
    (offer_rows.offer).vcpus AS vcpus,
    (offer_rows.offer).memory_gb AS memory_gb,
    (offer_rows.offer).disk_gb AS disk_gb,
    (offer_rows.offer).details AS details,
    offer_rows.valid_from,
        CASE
            WHEN (offer_rows.known_until <= now()) THEN offer_rows.known_until
            ELSE NULL::timestamp with time zone
        END AS valid_to
   FROM gpuledger_private.offer_rows;

ALTER TABLE gpuledger.offer_history OWNER TO owner;

COMMENT ON VIEW gpuledger.offer_history IS 'Each period [valid_from, valid_to) in which an offer was seen in one state. valid_to is NULL while it lasts.';

CREATE VIEW gpuledger.outages AS
 SELECT outages_between.source,
    outages_between.cluster_id,
    outages_between.cluster,
    outages_between.replica_id,
    outages_between.kind,
    outages_between.node_id,
    outages_between.node_hostname,
    outages_between.region,
    outages_between.gpu,
    outages_between.gpu_count,
    outages_between.status,
    outages_between.status_reason,
    outages_between.details,
    outages_between.started_at,
    outages_between.ended_at,
    outages_between.ended_as,
    outages_between.down_seconds,
    outages_between.starting_seconds,
    outages_between.unknown_seconds,
    outages_between.lost_gpu_hours
   FROM gpuledger.outages_between('-infinity'::timestamp with time zone, 'infinity'::timestamp with time zone) outages_between(source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count, status, status_reason, details, started_at, ended_at, ended_as, down_seconds, starting_seconds, unknown_seconds, lost_gpu_hours);

ALTER TABLE gpuledger.outages OWNER TO owner;

COMMENT ON VIEW gpuledger.outages IS 'Each run of down time of one replica. ended_at is NULL while it lasts.';

CREATE VIEW gpuledger.polls AS
 SELECT feed.source,
    feed.feed,
    poll.started_at,
    poll.finished_at,
    (poll.outcome)::text AS outcome,
    poll.error_kind,
    poll.error,
    poll.requests,
    poll.items,
    poll.rejected,
    poll.changes
   FROM (gpuledger_private.polls poll
     JOIN gpuledger_private.feeds feed ON ((feed.id = poll.feed_id)));

ALTER TABLE gpuledger.polls OWNER TO owner;

COMMENT ON VIEW gpuledger.polls IS 'Every attempt to read a feed, and every imported snapshot.';

CREATE TABLE gpuledger_private.replica_gauges (
    key bigint NOT NULL,
    failed_health_checks integer,
    last_health_check_at timestamp with time zone,
    disk_used_bytes bigint,
    disk_total_bytes bigint,
    disk_sampled_at timestamp with time zone
);

ALTER TABLE gpuledger_private.replica_gauges OWNER TO owner;

CREATE VIEW gpuledger.replicas_now AS
 SELECT (replica_rows.replica).source AS source,
    (replica_rows.replica).cluster_id AS cluster_id,
    (replica_rows.replica).cluster AS cluster,
    (replica_rows.replica).replica_id AS replica_id,
    (replica_rows.replica).kind AS kind,
    (replica_rows.replica).node_id AS node_id,
    (replica_rows.replica).node_hostname AS node_hostname,
    (replica_rows.replica).region AS region,
    (replica_rows.replica).gpu AS gpu,
    (replica_rows.replica).gpu_count AS gpu_count,
    (replica_rows.replica).state AS state,
    (replica_rows.replica).state_since AS state_since,
    (replica_rows.replica).outage_started_at AS outage_started_at,
    (replica_rows.replica).status AS status,
    (replica_rows.replica).status_reason AS status_reason,
    (replica_rows.replica).details AS details,
    replica_gauges.failed_health_checks,
    replica_gauges.last_health_check_at,
    replica_gauges.disk_used_bytes,
    replica_gauges.disk_total_bytes
   FROM (gpuledger_private.replica_rows
     LEFT JOIN gpuledger_private.replica_gauges USING (key))
  WHERE ((replica_rows.closed_as IS NULL) AND (replica_rows.known_until > now()));

ALTER TABLE gpuledger.replicas_now OWNER TO owner;

COMMENT ON VIEW gpuledger.replicas_now IS 'The replicas whose state is known now, with their latest gauges.';

CREATE VIEW gpuledger.unknown_now AS
 SELECT cluster_rows.source,
    cluster_rows.cluster_id,
    cluster_rows.cluster,
    NULL::text AS replica_id,
    cluster_rows.gpu,
    cluster_rows.known_until AS unknown_since
   FROM gpuledger_private.cluster_rows
  WHERE ((cluster_rows.closed_as IS NULL) AND (cluster_rows.known_until <= now()) AND (cluster_rows.unknown_until > now()))
UNION ALL
 SELECT replica_rows.source,
    replica_rows.cluster_id,
    replica_rows.cluster,
    replica_rows.replica_id,
    replica_rows.gpu,
    replica_rows.known_until AS unknown_since
   FROM gpuledger_private.replica_rows
  WHERE ((replica_rows.closed_as IS NULL) AND (replica_rows.known_until <= now()) AND (replica_rows.unknown_until > now()));

ALTER TABLE gpuledger.unknown_now OWNER TO owner;

COMMENT ON VIEW gpuledger.unknown_now IS 'Clusters (replica_id is NULL) and replicas that were there when last seen, but whose state has gone stale.';

CREATE TABLE gpuledger_migrations.applied (
    id integer NOT NULL,
    hash text NOT NULL,
    created_at bigint
);

ALTER TABLE gpuledger_migrations.applied OWNER TO owner;

CREATE SEQUENCE gpuledger_migrations.applied_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER TABLE gpuledger_migrations.applied_id_seq OWNER TO owner;

ALTER SEQUENCE gpuledger_migrations.applied_id_seq OWNED BY gpuledger_migrations.applied.id;

CREATE TABLE gpuledger_private.alert_rules (
    rule text NOT NULL,
    evaluated_at timestamp with time zone NOT NULL,
    scope_digest text NOT NULL,
    subjects jsonb NOT NULL
);

ALTER TABLE gpuledger_private.alert_rules OWNER TO owner;

ALTER TABLE gpuledger_private.feeds ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME gpuledger_private.feeds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE gpuledger_private.ledger (
    is_only_row boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    release text NOT NULL,
    definitions_digest text NOT NULL,
    pruned_before timestamp with time zone,
    settings_digest text,
    settings_started_at timestamp with time zone,
    settings_seen_at timestamp with time zone,
    CONSTRAINT ledger_has_one_row CHECK (is_only_row)
);

ALTER TABLE gpuledger_private.ledger OWNER TO owner;

ALTER TABLE gpuledger_private.outbox ALTER COLUMN "position" ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME gpuledger_private.outbox_position_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW public.all_offers AS
 SELECT offer_history.offer_id,
    offer_history.source,
    offer_history.feed,
    offer_history.provider,
    offer_history.cloud_id,
    offer_history.gpu,
    offer_history.gpu_model,
    offer_history.gpu_memory_gb,
    offer_history.form_factor,
    offer_history.gpu_count,
    offer_history.multi_node,
    offer_history.market,
    offer_history.region,
    offer_history.data_center,
    offer_history.country,
    offer_history.price_per_hour,
    offer_history.price_per_gpu_hour,
    offer_history.currency,
    offer_history.extras_per_hour,
    offer_history.stock,
    offer_history.in_stock,
    offer_history.interconnect_type,
    offer_history.interconnect_gbps,
    offer_history.prepaid_hours,
    offer_history.is_variable_price,
    offer_history.vcpus,
    offer_history.memory_gb,
    offer_history.disk_gb,
    offer_history.details,
    offer_history.valid_from,
    offer_history.valid_to
   FROM gpuledger.offer_history;

ALTER TABLE public.all_offers OWNER TO owner;

CREATE VIEW public.all_outages AS
 SELECT outages.source,
    outages.cluster_id,
    outages.cluster,
    outages.replica_id,
    outages.kind,
    outages.node_id,
    outages.node_hostname,
    outages.region,
    outages.gpu,
    outages.gpu_count,
    outages.status,
    outages.status_reason,
    outages.details,
    outages.started_at,
    outages.ended_at,
    outages.ended_as,
    outages.down_seconds,
    outages.starting_seconds,
    outages.unknown_seconds,
    outages.lost_gpu_hours
   FROM gpuledger.outages;

ALTER TABLE public.all_outages OWNER TO owner;

CREATE VIEW public.daily AS
 SELECT price_history."time",
    price_history.gpu,
    price_history.market,
    price_history.currency,
    price_history.provider,
    price_history.region,
    price_history.min_price_per_gpu_hour,
    price_history.avg_best_price_per_gpu_hour,
    price_history.avg_price_per_gpu_hour,
    price_history.in_stock_hours,
    price_history.observed_hours
   FROM gpuledger.price_history('2026-03-01 00:00:00+00'::timestamp with time zone, '2026-03-04 00:00:00+00'::timestamp with time zone, '1 day'::interval, providers => '{acme}'::text[]) price_history("time", gpu, market, currency, provider, region, min_price_per_gpu_hour, avg_best_price_per_gpu_hour, avg_price_per_gpu_hour, in_stock_hours, observed_hours);

ALTER TABLE public.daily OWNER TO owner;

CREATE VIEW public.fleet_then WITH (security_barrier='true') AS
 SELECT replicas_at.source,
    replicas_at.cluster_id,
    replicas_at.cluster,
    replicas_at.replica_id,
    replicas_at.kind,
    replicas_at.node_id,
    replicas_at.node_hostname,
    replicas_at.region,
    replicas_at.gpu,
    replicas_at.gpu_count,
    replicas_at.state,
    replicas_at.state_since,
    replicas_at.outage_started_at,
    replicas_at.status,
    replicas_at.status_reason,
    replicas_at.details
   FROM gpuledger.replicas_at('2026-03-02 00:00:00+00'::timestamp with time zone) replicas_at(source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count, state, state_since, outage_started_at, status, status_reason, details);

ALTER TABLE public.fleet_then OWNER TO format1_analyst;

COMMENT ON VIEW public.fleet_then IS 'The fleet on the bad day.';

COMMENT ON COLUMN public.fleet_then.state IS 'Up or down.';

CREATE MATERIALIZED VIEW public.kept_polls AS
 SELECT polls.source,
    polls.feed,
    polls.started_at,
    polls.finished_at,
    polls.outcome,
    polls.error_kind,
    polls.error,
    polls.requests,
    polls.items,
    polls.rejected,
    polls.changes
   FROM gpuledger.polls
  WITH NO DATA;

ALTER TABLE public.kept_polls OWNER TO owner;

CREATE VIEW public.march_outages AS
 SELECT outages_between.source,
    outages_between.cluster_id,
    outages_between.cluster,
    outages_between.replica_id,
    outages_between.kind,
    outages_between.node_id,
    outages_between.node_hostname,
    outages_between.region,
    outages_between.gpu,
    outages_between.gpu_count,
    outages_between.status,
    outages_between.status_reason,
    outages_between.details,
    outages_between.started_at,
    outages_between.ended_at,
    outages_between.ended_as,
    outages_between.down_seconds,
    outages_between.starting_seconds,
    outages_between.unknown_seconds,
    outages_between.lost_gpu_hours
   FROM gpuledger.outages_between('2026-03-01 00:00:00+00'::timestamp with time zone, '2026-03-04 00:00:00+00'::timestamp with time zone) outages_between(source, cluster_id, cluster, replica_id, kind, node_id, node_hostname, region, gpu, gpu_count, status, status_reason, details, started_at, ended_at, ended_as, down_seconds, starting_seconds, unknown_seconds, lost_gpu_hours);

ALTER TABLE public.march_outages OWNER TO owner;

CREATE VIEW public.offers_then AS
 SELECT offers_at.offer_id,
    offers_at.source,
    offers_at.feed,
    offers_at.provider,
    offers_at.cloud_id,
    offers_at.gpu,
    offers_at.gpu_model,
    offers_at.gpu_memory_gb,
    offers_at.form_factor,
    offers_at.gpu_count,
    offers_at.multi_node,
    offers_at.market,
    offers_at.region,
    offers_at.data_center,
    offers_at.country,
    offers_at.price_per_hour,
    offers_at.price_per_gpu_hour,
    offers_at.currency,
    offers_at.extras_per_hour,
    offers_at.stock,
    offers_at.in_stock,
    offers_at.interconnect_type,
    offers_at.interconnect_gbps,
    offers_at.prepaid_hours,
    offers_at.is_variable_price,
    offers_at.vcpus,
    offers_at.memory_gb,
    offers_at.disk_gb,
    offers_at.details
   FROM gpuledger.offers_at('2026-03-01 00:00:00+00'::timestamp with time zone) offers_at(offer_id, source, feed, provider, cloud_id, gpu, gpu_model, gpu_memory_gb, form_factor, gpu_count, multi_node, market, region, data_center, country, price_per_hour, price_per_gpu_hour, currency, extras_per_hour, stock, in_stock, interconnect_type, interconnect_gbps, prepaid_hours, is_variable_price, vcpus, memory_gb, disk_gb, details);

ALTER TABLE public.offers_then OWNER TO owner;

CREATE VIEW public.on_daily AS
 SELECT daily."time",
    daily.avg_best_price_per_gpu_hour
   FROM public.daily;

ALTER TABLE public.on_daily OWNER TO owner;

ALTER TABLE ONLY gpuledger_migrations.applied ALTER COLUMN id SET DEFAULT nextval('gpuledger_migrations.applied_id_seq'::regclass);

INSERT INTO gpuledger_migrations.applied VALUES (1, 'ed533cbe0d6538c8970e6f43b65aebb9cdea47a85f3cff7da6c6867f421e1e56', 1798746668588);

INSERT INTO gpuledger_private.alert_rules VALUES ('down', '2027-01-01 00:53:42.346+00', 'c9a30613c52ee43f1e699f2ed98c33be7aba18545bec9d68688ef644d331a9a8', '{"replica_down [\"serving\",\"chat\",\"r2\"]": {"name": "serving/name-chat/r2", "isFiring": true, "turningSinceMs": null}}');
INSERT INTO gpuledger_private.alert_rules VALUES ('b200', '2027-01-01 00:53:42.357+00', 'eafe9a95c201208e919c10ce7e1a114de8c2deb6fbf56357b82577c4ac29a17f', '{"in_stock B200 180GB SXM on-demand": {"name": "B200 180GB SXM on-demand", "isFiring": true, "turningSinceMs": null}, "in_stock B200 192GB SXM on-demand": {"name": "B200 192GB SXM on-demand", "isFiring": true, "turningSinceMs": null}}');
INSERT INTO gpuledger_private.alert_rules VALUES ('back', '2027-01-01 00:53:42.36+00', '2d8d920be3c6122b094236dc92599b151dfad1b704f173acaf82b06232feb2e8', '{"in_stock L40S 48GB on-demand": {"name": "L40S 48GB on-demand", "isFiring": true, "turningSinceMs": null}, "in_stock MI300X 192GB SXM on-demand": {"name": "MI300X 192GB SXM on-demand", "isFiring": true, "turningSinceMs": null}}');

INSERT INTO gpuledger_private.alerts VALUES ('down', 'replica_down ["serving","chat","r2"]', '2027-01-01 00:53:42.346+00', 'replica_down', 'serving/name-chat/r2', 'serving/name-chat/r2 is down on node-r2 (8× L40S 48GB) since 2027-01-01 00:53 UTC (1s): running', NULL, NULL);
INSERT INTO gpuledger_private.alerts VALUES ('b200', 'in_stock B200 180GB SXM on-demand', '2027-01-01 00:53:42.357+00', 'in_stock', 'B200 180GB SXM on-demand', 'B200 180GB SXM on-demand has 1 offer. The best is 2 GPUs at $2.00 per GPU-hour ($4.00 an hour), from acme, dc-1, US.', NULL, NULL);
INSERT INTO gpuledger_private.alerts VALUES ('b200', 'in_stock B200 192GB SXM on-demand', '2027-01-01 00:53:42.357+00', 'in_stock', 'B200 192GB SXM on-demand', 'B200 192GB SXM on-demand has 1 offer. The best is 2 GPUs at $2.00 per GPU-hour ($4.00 an hour), from acme, dc-1, US.', NULL, NULL);
INSERT INTO gpuledger_private.alerts VALUES ('back', 'in_stock L40S 48GB on-demand', '2027-01-01 00:53:42.36+00', 'in_stock', 'L40S 48GB on-demand', 'L40S 48GB on-demand has 1 offer. The best is 2 GPUs at $2.00 per GPU-hour ($4.00 an hour), from crusoecloud, dc-1, US.', NULL, NULL);
INSERT INTO gpuledger_private.alerts VALUES ('back', 'in_stock MI300X 192GB SXM on-demand', '2027-01-01 00:53:42.36+00', 'in_stock', 'MI300X 192GB SXM on-demand', 'MI300X 192GB SXM on-demand has 1 offer. The best is 2 GPUs at $2.00 per GPU-hour ($4.00 an hour), from acme, dc-1, US.', NULL, NULL);

INSERT INTO gpuledger_private.cluster_spans VALUES (2206340969359908973, '2026-03-01 00:00:00+00', '2026-03-02 00:00:00+00', '2026-03-02 00:00:00+00', 'changed', 6776723708907456484, '2026-03-01 00:00:00+00', 'old', NULL, NULL, 'H100 SXM', '{}', 'up', 8, NULL, 1, 0, true, NULL);
INSERT INTO gpuledger_private.cluster_spans VALUES (2206340969359908973, '2026-03-02 00:00:00+00', '2026-03-03 00:00:00+00', '2026-03-03 00:00:00+00', 'changed', 4974831468359875609, '2026-03-02 00:00:00+00', 'old', NULL, NULL, 'H100 SXM', '{}', 'down', 8, NULL, 0, 0, true, NULL);
INSERT INTO gpuledger_private.cluster_spans VALUES (2206340969359908973, '2026-03-03 00:00:00+00', NULL, NULL, NULL, 6776723708907456484, '2026-03-03 00:00:00+00', 'old', NULL, NULL, 'H100 SXM', '{}', 'up', 8, NULL, 1, 0, true, NULL);
INSERT INTO gpuledger_private.cluster_spans VALUES (5049114351214080759, '2027-01-01 00:53:40.724+00', '2027-01-01 00:53:41.28+00', '2027-01-01 00:53:41.28+00', 'changed', 630707252837262790, '2027-01-01 00:53:40.724+00', 'name-chat', 'running', NULL, 'L40S 48GB', '{"tier": null, "image": null, "created_at": "2025-01-01T00:00:00Z"}', 'up', 8, 2, 2, 0, true, NULL);
INSERT INTO gpuledger_private.cluster_spans VALUES (5049114351214080759, '2027-01-01 00:53:41.28+00', NULL, NULL, NULL, 1413745659980612467, '2027-01-01 00:53:41.28+00', 'name-chat', 'running', NULL, 'L40S 48GB', '{"tier": null, "image": null, "created_at": "2025-01-01T00:00:00Z"}', 'degraded', 8, 2, 1, 0, true, NULL);

INSERT INTO gpuledger_private.clusters VALUES (2206340969359908973, 3, 'old');
INSERT INTO gpuledger_private.clusters VALUES (5049114351214080759, 4, 'chat');

INSERT INTO gpuledger_private.disk_samples VALUES (4506829574751668250, '2027-01-01 00:53:40.724+00', 8589934592, 1099511627776);
INSERT INTO gpuledger_private.disk_samples VALUES (3613701884304570616, '2027-01-01 00:53:40.724+00', 8589934592, 1099511627776);

INSERT INTO gpuledger_private.feeds OVERRIDING SYSTEM VALUE VALUES (1, 'quotes', 'offers', '{}', 'offers', 'import', false, 1, '2026-03-02 00:00:00+00', '2026-03-01 00:00:00+00', '2026-03-04 00:00:00+00', '2026-03-04 00:00:00+00', NULL);
INSERT INTO gpuledger_private.feeds OVERRIDING SYSTEM VALUE VALUES (2, 'merged', 'offers', '{}', 'offers', 'import', false, 1, '2026-03-01 00:00:00+00', '2026-03-01 00:00:00+00', '2026-03-03 00:00:00+00', '2026-03-03 00:00:00+00', NULL);
INSERT INTO gpuledger_private.feeds OVERRIDING SYSTEM VALUE VALUES (3, 'log', 'replicas', '{}', 'clusters', 'import', false, 1, '2026-03-03 00:00:00+00', '2026-03-01 00:00:00+00', '2026-03-05 00:00:00+00', '2026-03-05 00:00:00+00', NULL);
INSERT INTO gpuledger_private.feeds OVERRIDING SYSTEM VALUE VALUES (5, 'prime', 'gpus', '{"type":"prime"}', 'offers', 'poll', true, 3, '2027-01-01 00:53:42.267+00', '2027-01-01 00:53:40.724+00', '2027-01-01 01:53:42.267+00', NULL, '2027-01-01 00:53:42.325364+00');
INSERT INTO gpuledger_private.feeds OVERRIDING SYSTEM VALUE VALUES (4, 'serving', 'clusters', '{"type":"openrelay"}', 'clusters', 'poll', true, 3, '2027-01-01 00:53:42.344+00', '2027-01-01 00:53:40.724+00', '2027-01-01 01:53:42.344+00', NULL, '2027-01-01 00:53:42.401402+00');

INSERT INTO gpuledger_private.ledger VALUES (true, '5a98b113-8c1c-4e27-96e7-6b0634f628d6', '0.1.0', 'f323c00cf4752729c471bf5b8b4cdeabc9b5af710c333f65ca362c947d0c82cb', NULL, '2f4d7ce3953b4fbe92d4ba2347370a96863b12983c8654f66434dc9e10bae8eb', '2027-01-01 00:53:42.096+00', NULL);

INSERT INTO gpuledger_private.offer_spans VALUES (2810188153467917590, 6872243058487624671, '2026-03-01 00:00:00+00', '2026-03-02 00:00:00+00', '2026-03-02 00:00:00+00', 'changed', false, false, false, 20, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (2541189624073035745, 6872243058487624671, '2026-03-01 00:00:00+00', NULL, NULL, NULL, false, false, false, 2.5, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (253412784350499290, 6872243058487624671, '2026-03-01 00:00:00+00', NULL, NULL, NULL, false, false, false, 1.5, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (2810188153467917590, 7146011081997518218, '2026-03-02 00:00:00+00', NULL, NULL, NULL, false, false, false, 20, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (1302771472973858347, 6872243058487624671, '2026-03-01 00:00:00+00', NULL, NULL, NULL, false, false, false, 2, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (6867822138132964378, 6779905454820117601, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 4, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (240327870794040682, 317540345161325663, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 4, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (4323068687662679067, 1612352934861585845, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 4, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (1059396624305856009, 7981717583231815371, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 4, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (9213502490690882120, 8119194754250413210, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 4, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (5019587186862768711, 4100810732909345986, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 4, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (2514021553274146514, 7646467897759808142, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 4, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (4066785019989054064, 814828353535410803, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 2, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (294604378016769022, 2048808177328351464, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, false, false, false, 3, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (5198155559751428321, 3989369614884049655, '2027-01-01 00:53:40.724+00', '2027-01-01 00:53:41.28+00', '2027-01-01 00:53:41.28+00', 'changed', false, false, false, 1, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (1204674325935696978, 6779905454820117601, '2027-01-01 00:53:40.724+00', '2027-01-01 00:53:41.28+00', '2027-01-01 00:53:41.28+00', 'gone', false, false, false, 4, 'USD', 'available', NULL, NULL);
INSERT INTO gpuledger_private.offer_spans VALUES (5198155559751428321, 6779905454820117601, '2027-01-01 00:53:41.28+00', NULL, NULL, NULL, false, true, false, 6, 'USD', 'available', 1, 'available');

INSERT INTO gpuledger_private.offer_terms VALUES (6872243058487624671, 'us', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO gpuledger_private.offer_terms VALUES (7146011081997518218, 'eu', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}');
INSERT INTO gpuledger_private.offer_terms VALUES (317540345161325663, 'united_states', 0.01, NULL, NULL, NULL, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "CPU_NODE", "security": "secure_cloud", "gpuMemory": 0}');
INSERT INTO gpuledger_private.offer_terms VALUES (814828353535410803, 'united_states', 0.01, NULL, NULL, 8760, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "H100_80GB", "security": "secure_cloud", "gpuMemory": 160}');
INSERT INTO gpuledger_private.offer_terms VALUES (1612352934861585845, 'united_states', 0.01, NULL, NULL, NULL, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": null, "gpuType": "L40S_48GB", "security": "secure_cloud", "gpuMemory": 160}');
INSERT INTO gpuledger_private.offer_terms VALUES (2048808177328351464, 'canada', 0.01, NULL, NULL, NULL, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "H100_80GB", "security": "secure_cloud", "gpuMemory": 160}');
INSERT INTO gpuledger_private.offer_terms VALUES (3989369614884049655, 'united_states', 0.01, NULL, NULL, 720, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "H100_80GB", "security": "secure_cloud", "gpuMemory": 160}');
INSERT INTO gpuledger_private.offer_terms VALUES (4100810732909345986, 'united_states', 0.01, NULL, NULL, NULL, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "B200_192GB", "security": "secure_cloud", "gpuMemory": 160}');
INSERT INTO gpuledger_private.offer_terms VALUES (6779905454820117601, 'united_states', 0.01, NULL, NULL, NULL, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "H100_80GB", "security": "secure_cloud", "gpuMemory": 160}');
INSERT INTO gpuledger_private.offer_terms VALUES (7646467897759808142, 'united_states', 0.01, NULL, NULL, NULL, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "Z9000_Ultra", "security": "secure_cloud", "gpuMemory": 1000}');
INSERT INTO gpuledger_private.offer_terms VALUES (7981717583231815371, 'united_states', 0.01, NULL, NULL, NULL, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "MI300X_192GB", "security": "secure_cloud", "gpuMemory": 160}');
INSERT INTO gpuledger_private.offer_terms VALUES (8119194754250413210, 'united_states', 0.01, NULL, NULL, NULL, NULL, NULL, NULL, 100, '{"disk": {"defaultCount": 100, "pricePerUnit": 0.0001, "defaultIncludedInPrice": false}, "images": ["ubuntu_22_cuda_12"], "isSpot": null, "prices": {"communityPrice": null}, "socket": "SXM5", "gpuType": "B200_180GB", "security": "secure_cloud", "gpuMemory": 160}');

INSERT INTO gpuledger_private.offers VALUES (2810188153467917590, 1, 'Lambda Labs', NULL, '8X H100', '8X H100', NULL, NULL, 1, false, 'on_demand', NULL, NULL, '{us,eu}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (2541189624073035745, 1, 'lambdalabs', NULL, 'H100 80GB', 'H100', 80, NULL, 1, false, 'on_demand', NULL, NULL, '{us}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (253412784350499290, 1, 'acme', NULL, 'A100 ( ) 80GB SXM', 'A100 ( )', 80, 'SXM', 1, false, 'on_demand', NULL, NULL, '{us}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (1302771472973858347, 2, 'acme', NULL, 'L4', 'L4', NULL, NULL, 1, false, 'on_demand', NULL, NULL, '{us}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (6867822138132964378, 5, 'acme', 'plain', 'H100 80GB SXM', 'H100', 80, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (240327870794040682, 5, 'acme', 'cpu', NULL, NULL, NULL, NULL, 0, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (4323068687662679067, 5, 'crusoecloud', 'renamed', 'L40S 48GB', 'L40S', 48, NULL, 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (1059396624305856009, 5, 'acme', 'amd', 'MI300X 192GB SXM', 'MI300X', 192, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (9213502490690882120, 5, 'acme', 'b200-a', 'B200 180GB SXM', 'B200', 180, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (5019587186862768711, 5, 'acme', 'b200-b', 'B200 192GB SXM', 'B200', 192, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (2514021553274146514, 5, 'acme', 'unlisted-model', 'Z9000 ULTRA 500GB SXM', 'Z9000 ULTRA', 500, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (4066785019989054064, 5, 'acme', 'a-year', 'H100 80GB SXM', 'H100', 80, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (294604378016769022, 5, 'acme', 'twins', 'H100 80GB SXM', 'H100', 80, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{canada}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (5198155559751428321, 5, 'acme', 'two-terms', 'H100 80GB SXM', 'H100', 80, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');
INSERT INTO gpuledger_private.offers VALUES (1204674325935696978, 5, 'acme', 'gone', 'H100 80GB SXM', 'H100', 80, 'SXM', 2, false, 'on_demand', 'dc-1', 'US', '{united_states}', '{USD}');

INSERT INTO gpuledger_private.outbox OVERRIDING SYSTEM VALUE VALUES (1, 'hook', '{"id": "cb09f9de-9945-41c6-8d5f-0ea091ffd3b7", "rule": "down", "time": "2027-01-01T00:53:42.346Z", "when": "replica_down", "count": 1, "title": "Down: serving/name-chat/r2", "alerts": [{"text": "serving/name-chat/r2 is down on node-r2 (8× L40S 48GB) since 2027-01-01 00:53 UTC (1s): running", "facts": {"gpu": "L40S 48GB", "state": "down", "region": "us-east", "source": "serving", "status": "running", "cluster": "name-chat", "node_id": "node-r2", "gpu_count": 8, "cluster_id": "chat", "replica_id": "r2", "state_since": "2027-01-01T00:53:41.280Z", "node_hostname": null, "status_reason": null}, "subject": "serving/name-chat/r2"}], "status": "firing"}', '2027-01-01 00:53:42.392382+00', 1, '2027-01-01 00:53:57.437325+00', NULL, '2027-01-01 00:53:42.453824+00');
INSERT INTO gpuledger_private.outbox OVERRIDING SYSTEM VALUE VALUES (3, 'hook', '{"id": "f9be1e33-f9a7-4df1-8afe-328d6eb8dd25", "rule": "back", "time": "2027-01-01T00:53:42.360Z", "when": "in_stock", "count": 2, "title": "In stock: 2 GPU types", "alerts": [{"text": "L40S 48GB on-demand has 1 offer. The best is 2 GPUs at $2.00 per GPU-hour ($4.00 an hour), from crusoecloud, dc-1, US.", "facts": {"gpu": "L40S 48GB", "market": "on_demand", "offers": 1, "region": "united_states", "country": "US", "cloud_id": "renamed", "currency": "USD", "provider": "crusoecloud", "gpu_count": 2, "data_center": "dc-1", "price_per_hour": 4, "extras_per_hour": 0.01, "price_per_gpu_hour": 2, "usual_price_per_gpu_hour": null}, "subject": "L40S 48GB on-demand"}, {"text": "MI300X 192GB SXM on-demand has 1 offer. The best is 2 GPUs at $2.00 per GPU-hour ($4.00 an hour), from acme, dc-1, US.", "facts": {"gpu": "MI300X 192GB SXM", "market": "on_demand", "offers": 1, "region": "united_states", "country": "US", "cloud_id": "amd", "currency": "USD", "provider": "acme", "gpu_count": 2, "data_center": "dc-1", "price_per_hour": 4, "extras_per_hour": 0.01, "price_per_gpu_hour": 2, "usual_price_per_gpu_hour": null}, "subject": "MI300X 192GB SXM on-demand"}], "status": "firing"}', '2027-01-01 00:53:42.431785+00', 1, '2027-01-01 00:53:57.484534+00', NULL, '2027-01-01 00:53:42.489275+00');
INSERT INTO gpuledger_private.outbox OVERRIDING SYSTEM VALUE VALUES (2, 'hook', '{"id": "b4c69460-32c7-49f6-bbc0-76f12c875a03", "rule": "b200", "time": "2027-01-01T00:53:42.357Z", "when": "in_stock", "count": 2, "title": "In stock: 2 GPU types", "alerts": [{"text": "B200 180GB SXM on-demand has 1 offer. The best is 2 GPUs at $2.00 per GPU-hour ($4.00 an hour), from acme, dc-1, US.", "facts": {"gpu": "B200 180GB SXM", "market": "on_demand", "offers": 1, "region": "united_states", "country": "US", "cloud_id": "b200-a", "currency": "USD", "provider": "acme", "gpu_count": 2, "data_center": "dc-1", "price_per_hour": 4, "extras_per_hour": 0.01, "price_per_gpu_hour": 2, "usual_price_per_gpu_hour": null}, "subject": "B200 180GB SXM on-demand"}, {"text": "B200 192GB SXM on-demand has 1 offer. The best is 2 GPUs at $2.00 per GPU-hour ($4.00 an hour), from acme, dc-1, US.", "facts": {"gpu": "B200 192GB SXM", "market": "on_demand", "offers": 1, "region": "united_states", "country": "US", "cloud_id": "b200-b", "currency": "USD", "provider": "acme", "gpu_count": 2, "data_center": "dc-1", "price_per_hour": 4, "extras_per_hour": 0.01, "price_per_gpu_hour": 2, "usual_price_per_gpu_hour": null}, "subject": "B200 192GB SXM on-demand"}], "status": "firing"}', '2027-01-01 00:53:42.432277+00', 1, '2027-01-01 00:53:57.46125+00', NULL, '2027-01-01 00:53:42.480449+00');

INSERT INTO gpuledger_private.polls VALUES ('2026-03-01 00:00:00+00', '2026-03-01 00:00:00+00', 1, 'ok', 0, 3, 0, 3, NULL, NULL, 16368315564221950);
INSERT INTO gpuledger_private.polls VALUES ('2026-03-02 00:00:00+00', '2026-03-02 00:00:00+00', 1, 'ok', 0, 3, 0, 1, NULL, NULL, 8055060925745912064);
INSERT INTO gpuledger_private.polls VALUES ('2026-03-01 00:00:00+00', '2026-03-01 00:00:00+00', 2, 'ok', 0, 1, 0, 1, NULL, NULL, 8007008404349723041);
INSERT INTO gpuledger_private.polls VALUES ('2026-03-01 00:00:00+00', '2026-03-01 00:00:00+00', 3, 'ok', 0, 1, 0, 2, NULL, NULL, 1804078265094902679);
INSERT INTO gpuledger_private.polls VALUES ('2026-03-02 00:00:00+00', '2026-03-02 00:00:00+00', 3, 'ok', 0, 1, 0, 2, NULL, NULL, 8697176158091870378);
INSERT INTO gpuledger_private.polls VALUES ('2026-03-03 00:00:00+00', '2026-03-03 00:00:00+00', 3, 'ok', 0, 1, 0, 2, NULL, NULL, 1804078265094902679);
INSERT INTO gpuledger_private.polls VALUES ('2027-01-01 00:53:40.724+00', '2027-01-01 00:53:40.758+00', 5, 'ok', 1, 11, 0, 11, NULL, NULL, NULL);
INSERT INTO gpuledger_private.polls VALUES ('2027-01-01 00:53:40.724+00', '2027-01-01 00:53:40.78+00', 4, 'ok', 3, 1, 0, 3, NULL, NULL, NULL);
INSERT INTO gpuledger_private.polls VALUES ('2027-01-01 00:53:41.28+00', '2027-01-01 00:53:41.319+00', 5, 'ok', 2, 10, 0, 2, NULL, NULL, NULL);
INSERT INTO gpuledger_private.polls VALUES ('2027-01-01 00:53:41.28+00', '2027-01-01 00:53:41.337+00', 4, 'ok', 3, 1, 0, 2, NULL, NULL, NULL);
INSERT INTO gpuledger_private.polls VALUES ('2027-01-01 00:53:42.267+00', '2027-01-01 00:53:42.312+00', 5, 'ok', 1, 10, 0, 0, NULL, NULL, NULL);
INSERT INTO gpuledger_private.polls VALUES ('2027-01-01 00:53:42.344+00', '2027-01-01 00:53:42.386+00', 4, 'ok', 3, 1, 0, 0, NULL, NULL, NULL);

INSERT INTO gpuledger_private.replica_gauges VALUES (4506829574751668250, NULL, NULL, 8589934592, 1099511627776, '2027-01-01 00:53:40.724+00');
INSERT INTO gpuledger_private.replica_gauges VALUES (3613701884304570616, NULL, NULL, 8589934592, 1099511627776, '2027-01-01 00:53:40.724+00');

INSERT INTO gpuledger_private.replica_spans VALUES (703806868180459126, '2026-03-01 00:00:00+00', '2026-03-02 00:00:00+00', '2026-03-02 00:00:00+00', 'changed', 267540636504384412, '2026-03-01 00:00:00+00', 'old', NULL, NULL, 'H100 SXM', '{}', 'up', NULL, NULL, NULL, NULL, 8, NULL, '2026-03-01 00:00:00+00', NULL);
INSERT INTO gpuledger_private.replica_spans VALUES (703806868180459126, '2026-03-02 00:00:00+00', '2026-03-03 00:00:00+00', '2026-03-03 00:00:00+00', 'changed', 8421723407705874618, '2026-03-02 00:00:00+00', 'old', NULL, NULL, 'H100 SXM', '{}', 'down', NULL, NULL, NULL, NULL, 8, NULL, '2026-03-01 00:00:00+00', '2026-03-02 00:00:00+00');
INSERT INTO gpuledger_private.replica_spans VALUES (703806868180459126, '2026-03-03 00:00:00+00', NULL, NULL, NULL, 267540636504384412, '2026-03-03 00:00:00+00', 'old', NULL, NULL, 'H100 SXM', '{}', 'up', NULL, NULL, NULL, NULL, 8, NULL, '2026-03-01 00:00:00+00', NULL);
INSERT INTO gpuledger_private.replica_spans VALUES (4506829574751668250, '2027-01-01 00:53:40.724+00', NULL, NULL, NULL, 7521447459779160755, '2027-01-01 00:53:40.724+00', 'name-chat', 'running', NULL, 'L40S 48GB', '{"nvlink": true, "address": null, "location": null, "created_at": "2025-01-01T00:00:00Z", "started_at": null}', 'up', 'replica', 'node-r1', NULL, 'us-east', 8, '2025-01-01 00:00:00+00', '2025-01-01 00:15:00+00', NULL);
INSERT INTO gpuledger_private.replica_spans VALUES (3613701884304570616, '2027-01-01 00:53:40.724+00', '2027-01-01 00:53:41.28+00', '2027-01-01 00:53:41.28+00', 'changed', 1383546821483327387, '2027-01-01 00:53:40.724+00', 'name-chat', 'running', NULL, 'L40S 48GB', '{"nvlink": true, "address": null, "location": null, "created_at": "2025-01-01T00:00:00Z", "started_at": null}', 'up', 'replica', 'node-r2', NULL, 'us-east', 8, '2025-01-01 00:00:00+00', '2025-01-01 00:15:00+00', NULL);
INSERT INTO gpuledger_private.replica_spans VALUES (3613701884304570616, '2027-01-01 00:53:41.28+00', NULL, NULL, NULL, 3840205116258267605, '2027-01-01 00:53:41.28+00', 'name-chat', 'running', NULL, 'L40S 48GB', '{"nvlink": true, "address": null, "location": null, "created_at": "2025-01-01T00:00:00Z", "started_at": null}', 'down', 'replica', 'node-r2', NULL, 'us-east', 8, '2025-01-01 00:00:00+00', '2025-01-01 00:15:00+00', '2027-01-01 00:53:41.28+00');

INSERT INTO gpuledger_private.replicas VALUES (703806868180459126, 3, 'old', 'o1');
INSERT INTO gpuledger_private.replicas VALUES (4506829574751668250, 4, 'chat', 'r1');
INSERT INTO gpuledger_private.replicas VALUES (3613701884304570616, 4, 'chat', 'r2');

SELECT pg_catalog.setval('gpuledger_migrations.applied_id_seq', 1, true);

SELECT pg_catalog.setval('gpuledger_private.feeds_id_seq', 5, true);

SELECT pg_catalog.setval('gpuledger_private.outbox_position_seq', 3, true);

ALTER TABLE ONLY gpuledger_migrations.applied
    ADD CONSTRAINT applied_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gpuledger_private.alert_rules
    ADD CONSTRAINT alert_rules_pkey PRIMARY KEY (rule);

ALTER TABLE ONLY gpuledger_private.alerts
    ADD CONSTRAINT alerts_rule_subject_fired_at_pk PRIMARY KEY (rule, subject, fired_at);

ALTER TABLE ONLY gpuledger_private.cluster_spans
    ADD CONSTRAINT cluster_spans_pkey PRIMARY KEY (key, valid_from);

ALTER TABLE ONLY gpuledger_private.clusters
    ADD CONSTRAINT clusters_pkey PRIMARY KEY (key);

ALTER TABLE ONLY gpuledger_private.coverage
    ADD CONSTRAINT coverage_feed_id_fresh_since_pk PRIMARY KEY (feed_id, fresh_since);

ALTER TABLE ONLY gpuledger_private.disk_samples
    ADD CONSTRAINT disk_samples_key_time_pk PRIMARY KEY (key, "time");

ALTER TABLE ONLY gpuledger_private.feeds
    ADD CONSTRAINT feeds_one_per_scope UNIQUE (source, feed, scope);

ALTER TABLE ONLY gpuledger_private.feeds
    ADD CONSTRAINT feeds_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gpuledger_private.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (is_only_row);

ALTER TABLE ONLY gpuledger_private.offer_spans
    ADD CONSTRAINT offer_spans_pkey PRIMARY KEY (key, valid_from);

ALTER TABLE ONLY gpuledger_private.offer_terms
    ADD CONSTRAINT offer_terms_pkey PRIMARY KEY (key);

ALTER TABLE ONLY gpuledger_private.offers
    ADD CONSTRAINT offers_pkey PRIMARY KEY (key);

ALTER TABLE ONLY gpuledger_private.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY gpuledger_private.replica_gauges
    ADD CONSTRAINT replica_gauges_pkey PRIMARY KEY (key);

ALTER TABLE ONLY gpuledger_private.replica_spans
    ADD CONSTRAINT replica_spans_pkey PRIMARY KEY (key, valid_from);

ALTER TABLE ONLY gpuledger_private.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (key);

CREATE INDEX alerts_firing ON gpuledger_private.alerts USING btree (rule) WHERE (ended_at IS NULL);

CREATE UNIQUE INDEX cluster_spans_one_open ON gpuledger_private.cluster_spans USING btree (key) WHERE (closed_as IS NULL);

CREATE INDEX disk_samples_by_time ON gpuledger_private.disk_samples USING brin ("time");

CREATE INDEX offer_spans_delisted ON gpuledger_private.offer_spans USING btree (closed_at) WHERE (closed_as = 'gone'::gpuledger_private.closing);

CREATE INDEX offer_spans_lapsed ON gpuledger_private.offer_spans USING btree (key, valid_to) WHERE (valid_to < COALESCE(closed_at, 'infinity'::timestamp with time zone));

CREATE UNIQUE INDEX offer_spans_one_open ON gpuledger_private.offer_spans USING btree (key) WHERE (closed_as IS NULL);

CREATE INDEX outbox_waiting ON gpuledger_private.outbox USING btree (channel, "position") WHERE (delivered_at IS NULL);

CREATE INDEX polls_by_feed ON gpuledger_private.polls USING btree (feed_id, started_at);

CREATE INDEX polls_by_time ON gpuledger_private.polls USING brin (started_at);

CREATE INDEX replica_spans_by_outage ON gpuledger_private.replica_spans USING btree (key, outage_started_at, valid_from) WHERE (outage_started_at IS NOT NULL);

CREATE UNIQUE INDEX replica_spans_one_open ON gpuledger_private.replica_spans USING btree (key) WHERE (closed_as IS NULL);

ALTER TABLE ONLY gpuledger_private.cluster_spans
    ADD CONSTRAINT cluster_spans_key_clusters_key_fk FOREIGN KEY (key) REFERENCES gpuledger_private.clusters(key);

ALTER TABLE ONLY gpuledger_private.clusters
    ADD CONSTRAINT clusters_feed_id_feeds_id_fk FOREIGN KEY (feed_id) REFERENCES gpuledger_private.feeds(id);

ALTER TABLE ONLY gpuledger_private.coverage
    ADD CONSTRAINT coverage_feed_id_feeds_id_fk FOREIGN KEY (feed_id) REFERENCES gpuledger_private.feeds(id);

ALTER TABLE ONLY gpuledger_private.disk_samples
    ADD CONSTRAINT disk_samples_key_replicas_key_fk FOREIGN KEY (key) REFERENCES gpuledger_private.replicas(key);

ALTER TABLE ONLY gpuledger_private.offer_spans
    ADD CONSTRAINT offer_spans_key_offers_key_fk FOREIGN KEY (key) REFERENCES gpuledger_private.offers(key);

ALTER TABLE ONLY gpuledger_private.offer_spans
    ADD CONSTRAINT offer_spans_terms_key_offer_terms_key_fk FOREIGN KEY (terms_key) REFERENCES gpuledger_private.offer_terms(key);

ALTER TABLE ONLY gpuledger_private.offers
    ADD CONSTRAINT offers_feed_id_feeds_id_fk FOREIGN KEY (feed_id) REFERENCES gpuledger_private.feeds(id);

ALTER TABLE ONLY gpuledger_private.polls
    ADD CONSTRAINT polls_feed_id_feeds_id_fk FOREIGN KEY (feed_id) REFERENCES gpuledger_private.feeds(id);

ALTER TABLE ONLY gpuledger_private.replica_gauges
    ADD CONSTRAINT replica_gauges_key_replicas_key_fk FOREIGN KEY (key) REFERENCES gpuledger_private.replicas(key);

ALTER TABLE ONLY gpuledger_private.replica_spans
    ADD CONSTRAINT replica_spans_key_replicas_key_fk FOREIGN KEY (key) REFERENCES gpuledger_private.replicas(key);

ALTER TABLE ONLY gpuledger_private.replicas
    ADD CONSTRAINT replicas_feed_id_feeds_id_fk FOREIGN KEY (feed_id) REFERENCES gpuledger_private.feeds(id);

GRANT USAGE ON SCHEMA gpuledger TO format1_reader;
GRANT USAGE ON SCHEMA gpuledger TO format1_analyst;

GRANT CREATE ON SCHEMA public TO format1_analyst;

GRANT SELECT ON TABLE gpuledger.offer_events TO format1_reader;

GRANT SELECT ON TABLE gpuledger.offers_now TO format1_reader;

GRANT SELECT ON TABLE gpuledger.alert_history TO format1_reader;

GRANT SELECT ON TABLE gpuledger.channel_status TO format1_reader;

GRANT SELECT ON TABLE gpuledger.cluster_history TO format1_reader;

GRANT SELECT ON TABLE gpuledger.clusters_now TO format1_reader;

GRANT SELECT ON TABLE gpuledger.disk_usage TO format1_reader;

GRANT SELECT ON TABLE gpuledger.feed_coverage TO format1_reader;

GRANT SELECT ON TABLE gpuledger.feed_gaps TO format1_reader;

GRANT SELECT ON TABLE gpuledger.feed_status TO format1_reader;

GRANT SELECT ON TABLE gpuledger.feeds TO format1_reader;

GRANT SELECT ON TABLE gpuledger.filter_values TO format1_reader;

GRANT SELECT ON TABLE gpuledger.replica_history TO format1_reader;

GRANT SELECT ON TABLE gpuledger.my_replicas TO format1_reader;

GRANT SELECT ON TABLE gpuledger.offer_history TO format1_reader;

GRANT SELECT ON TABLE gpuledger.outages TO format1_reader;

GRANT SELECT ON TABLE gpuledger.polls TO format1_reader;

GRANT SELECT ON TABLE gpuledger.replicas_now TO format1_reader;

GRANT SELECT ON TABLE gpuledger.unknown_now TO format1_reader;

GRANT SELECT ON TABLE public.daily TO format1_reader;

GRANT SELECT ON TABLE public.fleet_then TO format1_reader;

ALTER DEFAULT PRIVILEGES FOR ROLE owner IN SCHEMA gpuledger GRANT SELECT ON TABLES  TO format1_reader;

REFRESH MATERIALIZED VIEW public.kept_polls;
