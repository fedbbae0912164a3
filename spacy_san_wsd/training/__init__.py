"""Fitting the package's weights on held-out labelled text."""
