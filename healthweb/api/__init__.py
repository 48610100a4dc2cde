"""The HTTP API. Its routes, fields and error words are public: add to them, and never rename or remove one."""
