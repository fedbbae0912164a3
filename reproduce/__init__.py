"""The tables and figures of the two papers, measured again beside the published ones."""
