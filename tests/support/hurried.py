"""`prgate` as a script, with the App's pauses cut to a tenth. Benchmarks keep the real ones."""

import sys
import time

from prgate.app.work import queue
from prgate.cli.main import main
from prgate.github.installations import GitHubApp

if __name__ == "__main__":
    queue._QUIET_SECONDS /= 10
    queue._RETRY_SECONDS = tuple(seconds / 10 for seconds in queue._RETRY_SECONDS)
    GitHubApp.__init__.__defaults__ = (lambda seconds: time.sleep(seconds / 10),)
    sys.exit(main())
