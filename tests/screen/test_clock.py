"""One virtual clock: what reads it, what advances it, and where it pauses."""

import ast
import time

import pytest


@pytest.fixture
def value_of(on_screen):
    """Runs a program that ends by printing a literal."""

    def run(source, *steps, **job):
        result = on_screen(source, *steps, **job)
        assert result["status"] == "finished", result
        return ast.literal_eval(result["output"])

    return run


def test_every_clock_sees_the_same_hour_go_by(value_of):
    passed = value_of("""
        import time
        from datetime import datetime, timezone
        clocks = [
            time.time, time.monotonic, time.perf_counter, lambda: time.time_ns() / 1e9,
            lambda: time.monotonic_ns() / 1e9, lambda: time.perf_counter_ns() / 1e9,
            lambda: time.mktime(time.localtime()), lambda: time.mktime(time.gmtime()),
            lambda: datetime.now().timestamp(), lambda: datetime.today().timestamp(),
            lambda: datetime.utcnow().timestamp(), lambda: datetime.now(timezone.utc).timestamp(),
        ]
        before = [clock() for clock in clocks]
        time.sleep(3600)
        print([clock() - start for clock, start in zip(clocks, before)])
    """)
    assert passed == pytest.approx([3600] * 12, abs=0.01)


def test_the_start_is_fixed(value_of):
    assert value_of("""
        import datetime, time
        today = datetime.date.today()
        print([time.ctime(), time.asctime(), time.strftime("%d %H:%M"), repr(today), time.ctime(0)])
    """) == [
        *["Mon Sep  1 10:00:00 2025"] * 2,
        "01 10:00",
        "datetime.date(2025, 9, 1)",
        "Thu Jan  1 00:00:00 1970",
    ]


def test_dates_and_clock_functions_pass_for_the_real_ones(value_of):
    assert (
        value_of("""
        import pickle, time
        from datetime import date, datetime
        class Timer:
            read = time.time
        class Birthday(date):
            pass
        now = datetime.now()
        print([
            isinstance(now, date), isinstance(now.date(), date), isinstance(datetime.min, datetime),
            not isinstance(now.date(), datetime), not isinstance(now.date(), Birthday),
            pickle.loads(pickle.dumps([now, now.date()])) == [now, now.date()], Timer().read() > 0,
        ])
    """)
        == [True] * 7
    )


@pytest.mark.parametrize("argument", ["-1", "'1'", "None", "float('nan')", "1e999", "10**30"])
def test_sleep_rejects_what_the_real_one_does(on_screen, argument):
    with pytest.raises((TypeError, ValueError, OverflowError)) as real:
        time.sleep(eval(argument))
    result = on_screen(f"import time; time.sleep({argument})")
    assert result["status"] == f"{real.type.__name__}: {real.value}"


@pytest.mark.parametrize(
    ("wait", "seconds"),
    [("update(30)", 1 / 30), ("time.sleep(0.02)", 0.02), ("win.after(25)", 0.025)],
)
def test_a_game_keeps_its_pace(value_of, wait, seconds):
    taken = value_of(f"""
        from graphics import *
        win = GraphWin()
        ball = Circle(Point(5, 5), 5).draw(win)
        for frame in range(300):
            ball.move(1, 0)
            win.checkKey()
            {wait}
        print(screen.now)
    """)
    assert taken == pytest.approx(300 * seconds, rel=0.02)


def test_a_minute_of_polling_takes_few_polls(value_of):
    polls, seconds, polled = value_of("""
        from graphics import *
        win = GraphWin()
        polls, end = 0, time.time() + 60
        while time.time() < end:
            win.checkMouse()
            polls += 1
        print([polls, screen.now, screen.polled])
    """)
    assert polls < 1000
    assert seconds == pytest.approx(60, abs=0.2)
    assert polled == {"click"}


def test_a_countdown_with_no_sleep_stays_within_the_limits(on_screen):
    result = on_screen("""
        from graphics import *
        label = Text(Point(50, 50), "").draw(GraphWin())
        end = time.time() + 120
        while time.time() < end:
            label.setText(int(end - time.time()))
    """)
    assert (result["status"], result["windows"][0]["items"][0]["text"]) == ("finished", "0")


PAUSING = """
    from graphics import *
    win, moments = GraphWin(), []
    dot = Point(1, 1).draw(win)
    def pause(wanted):
        moments.append((wanted, round(screen.now, 3)))
        dot.move(1, 1)
        time.time()
        screen.pause_at += 1
    host.pause, screen.pause_at = pause, 1
    while screen.now < 2.5:
        {}
    print([moments, screen.now])
"""


@pytest.mark.parametrize("work", ["time.sleep(2.5)", "win.checkKey()", "time.time()"])
def test_pauses_come_exactly_on_time(value_of, work):
    moments, now = value_of(PAUSING.format(work))
    assert moments == [("time", 1), ("time", 2)]
    assert now == pytest.approx(2.5, abs=0.06)


def test_a_loop_that_only_draws_pauses_a_little_late(value_of):
    moments, _ = value_of(PAUSING.format("dot.move(1, 0)"))
    assert moments == [("time", 1.1), ("time", 2.1)]


def test_timers_run_in_order_on_the_clock(value_of):
    assert value_of("""
        from graphics import *
        win, rung = GraphWin(), []
        for ms in (60000, 250, 40):
            win.after(ms, lambda: rung.append(round(screen.now, 2)))
        win.after(61000, win.quit)
        win.mainloop()
        print(rung)
    """) == [0.04, 0.25, 60]


def test_time_passes_at_a_prompt(value_of):
    assert value_of("""
        import time
        host.pause = lambda wanted: (screen.pass_time(7), screen.type_line("1"))
        start = time.time()
        print("[", end="")
        print(",", round(input() and time.time() - start), "]")
    """) == [1, 7]
