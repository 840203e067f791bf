"""Plants one fault at a time in a copy of the sources, to see whether the tests notice."""
