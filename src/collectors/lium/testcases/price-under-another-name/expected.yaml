error: rejected
