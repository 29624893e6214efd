"""What is so now: properties, descriptions, conditions and targets. Asking changes nothing."""
