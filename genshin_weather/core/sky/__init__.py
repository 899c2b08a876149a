"""The sun's place, the sky's colours and the noise that clouds are made of."""
