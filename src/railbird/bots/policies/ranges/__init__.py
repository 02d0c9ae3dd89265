"""Gen 5: policies that decide for their whole range at once, and so know what it is."""
