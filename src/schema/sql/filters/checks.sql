-- Public functions refuse a bad argument with these.

create function check_that(condition boolean, message text) returns void
language plpgsql stable as $$
begin
  if condition is not true then
    raise invalid_parameter_value using message = message;
  end if;
end $$;

create function check_choice(name text, value text, choices text[]) returns void
language sql stable as $$
  select check_that(
    value = any (choices), format('%s is %L, but must be one of: %s', name, value, array_to_string(choices, ', '))
  )
$$;
