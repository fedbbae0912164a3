"""The component, its extensions, its saved form and its explanations."""
