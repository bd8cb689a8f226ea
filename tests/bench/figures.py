"""Taking figures in interleaved rounds, and printing them."""

from statistics import median


def interleave(trials, rounds):
    """Each trial's results. A first round fills the caches and is dropped, and the order turns each round."""
    names = list(trials)
    results = {name: [] for name in names}
    for turn in range(rounds + 1):
        first = turn % len(names)
        for name in names[first:] + names[:first]:
            results[name].append(trials[name]())
    return {name: found[1:] for name, found in results.items()}


def column(results, field):
    """One field of each result."""
    return [getattr(result, field) for result in results]


def ratio(label, ours, theirs, target=None):
    """Print the ratio of two medians of seconds."""
    _line(label, median(ours) / median(theirs), "×", target, f"{_spread(ours)} / {_spread(theirs)} ms")


def duration(label, seconds, target=None):
    """Print a median of seconds. The target is in milliseconds."""
    _line(label, median(seconds) * 1000, " ms", target, _spread(seconds))


def amount(label, value, unit, target=None, note=""):
    """Print a single figure."""
    _line(label, value, f" {unit}".rstrip(), target, note)


def _spread(seconds):
    """The median in milliseconds, and the range of the middle half."""
    ordered = sorted(each * 1000 for each in seconds)
    skip = len(ordered) // 4
    digits = 1 if median(ordered) < 100 else 0
    return f"{median(ordered):.{digits}f} ({ordered[skip]:.{digits}f}–{ordered[-1 - skip]:.{digits}f})"


def _line(label, value, unit, target, note):
    verdict = "" if target is None else f"{'meets' if value <= target else 'MISSES'} {target}{unit}"
    print(f"  {label:54}{value:8.2f}{unit:5}{verdict:16}{note}".rstrip(), flush=True)
