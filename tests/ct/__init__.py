"""The constant-time checks: valgrind on the host, and equal traces on ARM."""
