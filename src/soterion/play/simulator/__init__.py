"""A fight as bare numbers, which can be played a million times, and in which `best` weighs its moves."""
