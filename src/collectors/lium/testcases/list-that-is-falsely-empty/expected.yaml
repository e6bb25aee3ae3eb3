error: bad_response
