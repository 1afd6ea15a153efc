from cardtable.formats.diagnostics import Diagnostic, DiagnosticLog

LOSSLESS_WARNING = Diagnostic(1, "nothing is passed over", is_warning=True, is_lossy=False)
LOSSY_WARNING = Diagnostic(2, "something is passed over", is_warning=True)
ERROR = Diagnostic(3, "something is wrong")


def build_log(*diagnostics):
    log = DiagnosticLog()
    for diagnostic in diagnostics:
        log.add(diagnostic)
    return log


def test_errors_and_lossy_warnings_are_losses():
    assert not build_log().has_losses
    assert not build_log(LOSSLESS_WARNING).has_losses
    assert build_log(LOSSY_WARNING, LOSSLESS_WARNING).has_losses
    assert build_log(ERROR).has_losses


def test_a_loss_counts_past_the_warning_limit():
    log = build_log(*[LOSSLESS_WARNING] * 100, LOSSY_WARNING)
    assert log.diagnostics == [LOSSLESS_WARNING] * 100
    assert log.has_losses


def test_a_copy_of_a_log_is_independent():
    log = build_log(LOSSY_WARNING)
    copy = log.copy()
    assert copy.has_losses
    copy.add(ERROR)
    assert (log.diagnostics, log.error_count, log.warning_count) == ([LOSSY_WARNING], 0, 1)
    assert (copy.diagnostics, copy.error_count, copy.warning_count) == ([LOSSY_WARNING, ERROR], 1, 1)
