"""The cache of every note's names, words, links and tables."""
