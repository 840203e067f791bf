"""One file of specifications for each family of kernels. All files here are loaded."""
