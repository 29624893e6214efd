"""What stands between a request and its view: the server, names, limits and caching."""
