"""Batched environments, search with an evaluator, the adapters and the examples that learn."""
