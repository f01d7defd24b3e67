# Mistake: takes every number, even the negative ones
def best_stretch(a: list[int]) -> int:
    return sum(a)
