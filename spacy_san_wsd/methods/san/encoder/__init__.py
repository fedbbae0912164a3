"""Starting activation from a small pretrained text encoder. It needs the `encoder` extra."""
