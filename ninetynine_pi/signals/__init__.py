"""The messages between the parts: what goes into the referee, and what comes out."""
