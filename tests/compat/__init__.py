"""What later versions must still accept: the binary interface, and stored files."""
