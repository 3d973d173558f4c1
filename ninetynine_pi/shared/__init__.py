"""Code that is no message, yet is needed by parts that may not import each other."""
