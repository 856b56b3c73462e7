"""Tests before and after a change, read and compared. The rules of `no_test_tampering` judge the result."""
