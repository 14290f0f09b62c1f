"""One question to the whole class: answered on every device, tallied, and then proved."""
