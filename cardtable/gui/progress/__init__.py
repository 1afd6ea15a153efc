"""The Progress view: a chart and a list of the finished hands."""
