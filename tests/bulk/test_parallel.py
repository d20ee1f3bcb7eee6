import itertools
import subprocess
import sys
import threading

import pytest

from hancut.threads import map_in_order


def test_order_is_kept_when_a_later_item_finishes_first():
    second_done = threading.Event()

    def work(number):
        assert number != 0 or second_done.wait(10)
        second_done.set()
        return number

    assert list(map_in_order(work, range(100), 3)) == list(range(100))


def test_a_result_does_not_wait_for_the_next_item():
    answered = threading.Event()

    def items():
        yield 1
        assert answered.wait(10)

    results = map_in_order(str, items(), 2)
    assert next(results) == "1"
    answered.set()
    assert list(results) == []


def test_work_runs_only_a_little_ahead_and_stops_when_closed():
    before, numbers = threading.active_count(), itertools.count()
    results = map_in_order(str, numbers, 3)
    assert next(results) == "0"
    results.close()
    for thread in threading.enumerate():
        if thread.name.startswith("hancut"):
            thread.join(10)
    assert next(numbers) <= 6
    assert threading.active_count() <= before


@pytest.mark.parametrize("in_source", [False, True])
def test_an_error_comes_after_the_results_before_it(in_source):
    texts = ["1", "2", "x", "4"]
    results = map_in_order(int, map(int, texts) if in_source else texts, 2)
    assert [next(results), next(results)] == [1, 2]
    with pytest.raises(ValueError, match="'x'"):
        next(results)


@pytest.mark.parametrize("head_start", [0, 1])
def test_a_thread_may_outlive_the_main_one(head_start):
    code = f"""if True:
        import threading
        from hancut.threads import map_in_order
        def items():
            yield 0
            threading.main_thread().join()
            yield from [1, 2]
        results = map_in_order(str, items(), 2)
        first = [next(results) for _ in range({head_start})]
        def finish():
            threading.main_thread().join()
            print(*first, *results)
        threading.Thread(target=finish).start()
    """
    assert (
        subprocess.check_output([sys.executable, "-c", code], timeout=60).split()
        == b"0 1 2".split()
    )
