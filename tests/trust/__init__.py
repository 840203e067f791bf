"""The checks behind SECURITY.md that span all modules."""
