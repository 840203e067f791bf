"""Assembly kernels, one module for each family."""
