"""The site's pages and its API: a module, and a folder of templates, for each part of the site."""
