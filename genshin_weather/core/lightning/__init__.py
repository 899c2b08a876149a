"""When and where lightning strikes, and the shapes of its bolts."""
