"""Measures the real server against a bare one, on loopback. See docs/performance.md."""
