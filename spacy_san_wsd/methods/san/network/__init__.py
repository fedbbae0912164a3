"""The whole thesaurus as one network, and what a few pulses from each node activate."""
