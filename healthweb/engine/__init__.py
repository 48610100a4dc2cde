"""What rule sets are made of. Pure: no pages, no storage, no real time, no randomness of its own."""
