"""The story that the log tells: histories, recaps and search, each as one viewer may know it."""
