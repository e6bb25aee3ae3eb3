error: not_found
