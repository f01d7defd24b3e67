def best_stretch(a: list[int]) -> int:
    best = ending_here = a[0]
    for item in a[1:]:
        ending_here = max(item, ending_here + item)
        best = max(best, ending_here)
    return best
