- request: GET /pls/apex/cetools/api/v1/products/
  status: 403
  body: <html>Access Denied</html>
