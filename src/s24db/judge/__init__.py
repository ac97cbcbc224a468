"""The judge: finds the answer in a text, and judges one, a file of them, or a trainer's batch."""
