"""The description of the command line, and the generator that reads it."""
