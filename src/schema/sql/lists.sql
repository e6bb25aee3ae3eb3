-- Joins arrays end to end, whatever their lengths.
create aggregate concatenation(anycompatiblearray) (sfunc = array_cat, stype = anycompatiblearray);
