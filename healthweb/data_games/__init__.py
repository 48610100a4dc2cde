"""Games as data: a definition of tracks, levels and recovery, compiled to an ordinary rule set."""
