"""Finding targets in a `Doc`, the component and its extensions."""
