"""The batch job. `job` runs it; each worker takes a block of hands through `kernel` to a shard."""
