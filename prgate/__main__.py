import sys

from prgate.cli.main import main

sys.exit(main())
