subsidiary: US
