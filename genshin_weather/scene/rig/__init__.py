"""The weather's objects and keyframes, and the cameras and suns that it follows."""
