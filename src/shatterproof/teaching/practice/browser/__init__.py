"""What the page asks of Python. It runs in the student's browser, and unchanged in the tests."""
