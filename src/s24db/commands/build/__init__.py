"""The batch job. A worker takes a block of hands through `kernel` or `sweep` to a shard."""
