"""Tests of the OpenSSL provider."""
