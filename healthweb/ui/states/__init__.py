"""Event handlers. They hold no vars: any client can call any of them, so each checks its caller and its arguments."""
