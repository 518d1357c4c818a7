"""The quick proofs that there is no tour, and the wording of every proof."""
