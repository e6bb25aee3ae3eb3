error: incomplete
