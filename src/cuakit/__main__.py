from cuakit.cli import main

raise SystemExit(main())
