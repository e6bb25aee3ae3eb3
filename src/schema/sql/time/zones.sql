-- Returns the name under which Postgres knows a time zone. Browsers and Node still report some zones under names that
-- newer systems no longer install. An abbreviation is refused, as IST, say, is India to some and Israel to Postgres.
create function zone_named(time_zone text) returns text
language plpgsql stable as $$
declare
  zone constant text := coalesce('{
    "Africa/Asmera": "Africa/Asmara", "America/Buenos_Aires": "America/Argentina/Buenos_Aires",
    "America/Catamarca": "America/Argentina/Catamarca", "America/Coral_Harbour": "America/Atikokan",
    "America/Cordoba": "America/Argentina/Cordoba", "America/Godthab": "America/Nuuk",
    "America/Indianapolis": "America/Indiana/Indianapolis", "America/Jujuy": "America/Argentina/Jujuy",
    "America/Louisville": "America/Kentucky/Louisville", "America/Mendoza": "America/Argentina/Mendoza",
    "Asia/Calcutta": "Asia/Kolkata", "Asia/Katmandu": "Asia/Kathmandu", "Asia/Rangoon": "Asia/Yangon",
    "Asia/Saigon": "Asia/Ho_Chi_Minh", "Atlantic/Faeroe": "Atlantic/Faroe", "Europe/Kiev": "Europe/Kyiv",
    "Pacific/Enderbury": "Pacific/Kanton", "Pacific/Ponape": "Pacific/Pohnpei", "Pacific/Truk": "Pacific/Chuuk"
  }'::jsonb ->> time_zone, time_zone);
begin
  if zone ~* '^(?!utc$|gmt$)([a-z]{1,4}|[a-z]*[+-]?\d[\d:]*)$' then
    raise invalid_parameter_value
      using message = format('the time zone %L can be read in several ways: use a name such as Europe/Berlin', zone);
  end if;
  perform now() at time zone zone;
  return zone;
end $$;
