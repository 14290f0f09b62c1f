"""Students' places in a class: joining, seat codes, the roster and the waiting list."""
