"""Fitting the mixing weights on held-out SemCor documents."""
