error: auth
