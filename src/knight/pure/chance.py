"""A random number generator that gives the same numbers for a seed on every platform.

It is SplitMix64 (Steele, Lea and Flood, 2014), whose n-th number can be computed directly.
"""

_MASK = 2**64 - 1


def random_bits(seed: int, n: int) -> int:
    """Return the n-th 64-bit random number for `seed`, counting from 0."""
    bits = (seed + (n + 1) * 0x9E3779B97F4A7C15) & _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31


def fold_seed(seed: int) -> int:
    """Hash an integer of any size or sign to a 64-bit seed."""
    raw = seed.to_bytes(seed.bit_length() // 8 + 1, "little", signed=True)
    folded = len(raw)
    for at in range(0, len(raw), 8):
        folded = random_bits(folded ^ int.from_bytes(raw[at : at + 8], "little"), 0)
    return folded
