backfill: 1d
selector: cluster="train"
headers: { X-Scope-OrgID: team }
auth_user: 1234
