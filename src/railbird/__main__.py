from railbird.cli.app import main

main()
