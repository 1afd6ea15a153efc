from cardtable import tasks
from cardtable.tasks import WAITING, run_to_completion


def test_run_to_completion_sleeps_only_while_waiting(monkeypatch):
    events = []
    monkeypatch.setattr(tasks.time, "sleep", lambda _seconds: events.append("sleep"))

    def run_task():
        for progress in (None, 0.5, WAITING, None):
            events.append(progress)
            yield progress
        return "done"

    assert run_to_completion(run_task()) == "done"
    assert events == [None, 0.5, WAITING, "sleep", None]
