"""Constant tables, one module for each family."""
