// Every page loads this. Each module adds to a page that already works without it.

import "./copy.js";
import "./peek.js";
import "./replay.js";
import "./search.js";
