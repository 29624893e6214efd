"""The pages and the JSON API, a module for each part of the site."""
