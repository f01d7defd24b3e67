def best_stretch(a: list[int]) -> int:
    return a[0]
