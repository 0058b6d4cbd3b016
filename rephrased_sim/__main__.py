from rephrased_sim.cli import main

raise SystemExit(main())
