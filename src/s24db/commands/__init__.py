"""A room for each command, with its public function and all that only it needs."""
